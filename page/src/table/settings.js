// The dialog of the user's settings, and the list of keys.

import { visit } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { dialog, field, select, toggle } from "../lib/widgets.js";
import { changeSettings, settings } from "../model/storage.js";

const KEYS = [
  ["← →", "back and forward"],
  ["↑ ↓", "the other variations of this move"],
  ["Home End", "the first and the last move"],
  ["f", "turn the board"],
  ["m", "type a move"],
  ["b", "go to the board: arrows, Page Up and Page Down move there, Enter picks, Tab leaves"],
];
const MOST_LINES = 5;

/**
 * The powers of two from `least`, and `most`.
 * @param {number} least
 * @param {number} most
 */
function doublings(least, most) {
  const values = [];
  for (let value = least; value < most; value *= 2) values.push(value);
  return [...values, most];
}

/** @param {import("./table.js").Table} table */
export function settingsDialog(table) {
  const pictures = () => [settings.names, settings.characters].join();
  const before = pictures();
  /**
   * @param {"names" | "characters" | "sound" | "arrows"} name
   * @param {string} label
   */
  const flag = (name, label) => toggle(label, settings[name], (isOn) => changeSettings({ [name]: isOn }));
  /**
   * @param {"lines" | "threads" | "hash"} name
   * @param {string} label
   * @param {number[]} values
   */
  const number = (name, label, values) => {
    const options = values.map((value) => /** @type {[number, string]} */ ([value, `${value}`]));
    const chosen = Math.min(settings[name], Math.max(...values));
    return field(
      label,
      select(options, chosen, (value) => changeSettings({ [name]: +value })),
    );
  };
  const { Threads, Hash } = table.referee.caps;
  const lines = Array.from({ length: MOST_LINES }, (_, index) => index + 1);
  const keys = KEYS.flatMap(([key, use]) => [h("dt", {}, key), h("dd", {}, use)]);
  const box = dialog(
    "Settings",
    flag("names", "Names of cells"),
    table.art.traits.has("characters") && flag("characters", "Characters on the pieces, not figures"),
    flag("arrows", "The engine's arrows"),
    flag("sound", "Sound"),
    number("lines", "Lines of analysis", lines),
    number("threads", "Threads", doublings(1, Threads)),
    number("hash", "Hash, in MB", doublings(16, Hash)),
    h("dl", { class: "keys" }, keys),
  );
  box.addEventListener("close", () => {
    if (table.life.aborted) return;
    if (pictures() === before) table.refresh();
    else visit(location.hash);
  });
}
