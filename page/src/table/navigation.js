// Steps through the moves, by buttons, keys and the wheel, and takes typed moves.

import { claimOf } from "../engine/replies.js";
import { h, messageOf, toast } from "../lib/dom.js";
import { iconButton } from "../lib/widgets.js";
import { settingsDialog } from "./settings.js";

const WHEEL_MILLISECONDS = 90;

/** @param {import("./table.js").Table} table */
function steps(table) {
  const { tree, saved } = table;
  const isPlay = () => saved.mode === "play";
  /** @param {import("../model/tree.js").TreeNode | undefined} node */
  const go = (node) => void (node && node !== table.node && table.goTo(node));
  /** @param {number} way */
  const sideways = (way) => {
    const siblings = (!isPlay() && table.node.parent?.children) || [];
    go(siblings.at((siblings.indexOf(table.node) + way) % siblings.length));
  };
  return {
    first: () => go(tree.root),
    back: () => go(table.node.parent),
    forward: () => go(isPlay() && table.node === table.head ? undefined : table.node.children[0]),
    last: () => go(isPlay() ? table.head : tree.endOf(table.node)),
    sideways,
  };
}

/** @param {import("./table.js").Table} table */
function moveField(table) {
  const input = h("input", { placeholder: "Type a move", "aria-label": "Type a move", autocomplete: "off" });
  Object.assign(input, { spellcheck: false, autocapitalize: "off", enterKeyHint: "go" });
  const submit = async () => {
    const { node, state, tree, referee } = table;
    const text = input.value.replace(/\s/g, "");
    if (!text || !state) return;
    if (!table.mode.allowsMove(state)) throw new Error("it is not your move");
    if (state.odds.length > 0 && table.saved.mode === "play") throw new Error("throw the dice first");
    const { choices } = await referee.state(tree.placeOf(node), text);
    if (table.node !== node) return;
    if (claimOf(choices[0].text) && table.saved.mode === "play") throw new Error("use the button Resign or Draw");
    input.value = "";
    table.mover.play(choices[0]);
  };
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") input.blur();
    if (key === "Enter") submit().catch((cause) => (toast(messageOf(cause)), input.select()));
  });
  return input;
}

/**
 * @param {import("./table.js").Table} table
 * @param {HTMLElement} zoom
 */
export function navigation(table, zoom) {
  const { first, back, forward, last, sideways } = steps(table);
  const input = moveField(table);
  /** @type {Record<string, () => unknown>} */
  const keys = {
    ...{ ArrowLeft: back, ArrowRight: forward, Home: first, End: last },
    ...{ ArrowUp: () => sideways(-1), ArrowDown: () => sideways(1) },
    ...{ f: () => table.turnBoard(), m: () => input.focus(), b: () => table.board.element.focus() },
    "?": () => settingsDialog(table),
  };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const isTaken = event.target instanceof Element && event.target.closest("input:not([role]), select, dialog");
    if (isTaken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  };
  addEventListener("keydown", press, { signal: table.life });

  let lastTurn = 0;
  /** @param {WheelEvent} event */
  const roll = (event) => {
    const pageScrolls = document.documentElement.scrollHeight > innerHeight;
    if (table.saved.mode !== "analysis" || event.ctrlKey || !event.deltaY || pageScrolls) return;
    if (event.timeStamp - lastTurn < WHEEL_MILLISECONDS) return;
    lastTurn = event.timeStamp;
    (event.deltaY < 0 ? back : forward)();
  };
  table.board.element.addEventListener("wheel", roll, { passive: true });

  return h(
    "div",
    { class: "navigation" },
    iconButton("turn", "Turn the board", () => table.turnBoard()),
    zoom,
    iconButton("first", "First move", first),
    iconButton("back", "Back", back),
    iconButton("forward", "Forward", forward),
    iconButton("last", "Last move", last),
    input,
    iconButton("settings", "Settings and keys", () => settingsDialog(table)),
  );
}
