// The moves: the main line in rounds, with comments and variations between them.

import { claimOf } from "../engine/replies.js";
import { addressOf } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { onPress } from "../lib/widgets.js";
import { SIGNS, glyphWords, isMark, markOf } from "../model/glyphs.js";
import { resultOf } from "./about.js";
import { annotate } from "./annotate.js";
import { moveText } from "./notation.js";

/** @import { TreeNode } from "../model/tree.js" */

/** With more armies than this, a round wraps. */
const MOST_COLUMNS = 4;
/** Such as `[%clk 0:03:00]`, which is for programs. */
const COMMANDS = /\[%[^\]]*\]/g;

/** @param {string | undefined} text */
function comment(text) {
  const prose = text?.replace(COMMANDS, "").trim();
  return prose ? h("span", { class: "comment" }, prose) : undefined;
}

export class MoveList {
  element = h("div", { class: "moves", role: "group", "aria-label": "Moves", tabindex: 0 });
  /** @type {Map<TreeNode, HTMLElement>} */
  #items = new Map();

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.element.style.setProperty("--columns", `${Math.min(table.game.armies.length, MOST_COLUMNS)}`);
    new ResizeObserver(() => this.highlight()).observe(this.element);
  }

  /**
   * @param {TreeNode} node
   * @param {import("../lib/dom.js").Child} label
   */
  #move(node, label) {
    const { table } = this;
    const [mark, { glyphs = [] }] = [markOf(node), node];
    const signs = glyphs.filter((glyph) => glyph !== mark && SIGNS[glyph]);
    const authors = signs.map((glyph) => (isMark(glyph) ? "" : "\u00a0") + SIGNS[glyph]).join("");
    const title = `Review: ${node.review?.text ?? node.review?.fault}`;
    const ours = mark && h("small", { class: `reviewed glyph${mark}`, title }, SIGNS[mark]);
    const text = h("span", {}, moveText(table.game, node.san), authors, ours);
    const style = `move glyph${glyphs.find(isMark) ?? 0}`;
    /** @param {Event} event */
    const oncontextmenu = (event) => table.saved.mode === "analysis" && (event.preventDefault(), annotate(table, node));
    const attributes = { class: style, tabindex: -1, oncontextmenu, ...onPress(() => table.goTo(node)) };
    const item = h("button", attributes, label && h("i", {}, label), text);
    this.#items.set(node, item);
    return item;
  }

  render() {
    const { art, game, tree, saved, head } = this.table;
    const rows = /** @type {HTMLElement[]} */ ([]);
    /** @type {{ round?: HTMLElement, turn?: HTMLElement, aside?: HTMLElement, last?: TreeNode }} */
    let open = {};
    /** Ends the round's row, and adds to what stands after it. @param {Node | string | undefined} part */
    const aside = (part) => {
      if (!part) return;
      if (!open.aside) rows.push((open = { aside: h("div", { class: "aside" }) }).aside);
      open.aside?.append(part, " ");
    };
    let depth = 0;
    this.#items.clear();
    aside(comment(tree.root.comment));
    for (const item of saved.mode === "play" ? tree.pathTo(head) : tree.walk()) {
      if (item === "again") continue;
      if (typeof item === "string") {
        depth += item === "open" ? 1 : -1;
        if (depth === Number(item === "open")) open = {};
        else aside(item === "open" ? "(" : ")");
        open.last = undefined;
        continue;
      }
      aside(comment(item.preface));
      const isNewRound = item.round !== open.last?.round;
      if (claimOf(item.text)) aside(this.#move(item, undefined));
      else if (depth > 0) {
        aside(this.#move(item, isNewRound && `${item.round}${item.army === 0 ? "." : "…"}`));
      } else {
        if (isNewRound || !open.round) {
          rows.push((open = { round: h("div", { class: "round" }, h("i", {}, item.round)) }).round);
        }
        if (item.army !== open.last?.army) {
          open.turn = h("div", { style: { "grid-column": 2 + (item.army % MOST_COLUMNS) } });
          open.round?.append(open.turn);
        }
        const isFirst = item.army !== open.last?.army && game.armies.length > 2;
        open.turn?.append(this.#move(item, isFirst && art.emblem(item.army)));
      }
      open.last = claimOf(item.text) ? undefined : item;
      const wordy = item.glyphs?.filter((glyph) => !SIGNS[glyph]).map((glyph) => glyphWords(glyph, game.seats));
      aside(comment(wordy?.join("; ")));
      aside(comment(item.comment));
    }
    const result = rows.length > 0 && !saved.match && resultOf(saved);
    if (result) rows.push(h("div", { class: "result" }, result));
    const rules = h("a", { href: addressOf("rules", game.name) }, "Rules");
    fill(
      this.element,
      rows.length > 0 ? rows : [h("p", { class: "welcome" }, !game.isSolved && `${game.summary}. `, rules)],
    );
    this.highlight();
  }

  highlight() {
    const { element } = this;
    element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = this.#items.get(this.table.node);
    item?.setAttribute("aria-current", "true");
    element.scrollTop = item ? item.offsetTop - (element.clientHeight - item.offsetHeight) / 2 : 0;
  }
}
