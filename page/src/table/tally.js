// Each army's faults in a review. A count leads to the next of its kind.

import { h } from "../lib/dom.js";
import { FAULTS, SIGNS, faultOf } from "../model/glyphs.js";

/** @import { TreeNode } from "../model/tree.js" */

export class Tally {
  /** @type {((line: TreeNode[]) => void)[]} The buttons stay, so that none loses a click or the focus. */
  #updates = [];

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    const rows = table.game.armies.map((_, army) => {
      const counts = FAULTS.map((fault) => this.#count(army, fault));
      return h("div", {}, table.art.emblem(army), counts);
    });
    this.element = h("div", { class: "tally" }, rows);
  }

  /**
   * @param {number} army
   * @param {(typeof FAULTS)[number]} fault
   */
  #count(army, fault) {
    const { table } = this;
    /** @param {TreeNode[]} line */
    const find = (line) => line.filter((node) => node.army === army && faultOf(node) === fault);
    const onclick = () => {
      const nodes = find(table.tree.mainLine());
      table.goTo(nodes[(nodes.indexOf(table.node) + 1) % nodes.length]);
    };
    const text = new Text();
    const button = h("button", { class: `move glyph${fault.glyph}`, onclick }, text);
    this.#updates.push((line) => {
      const { length } = find(line);
      const title = `${table.game.armies[army].name}: ${length} ${length === 1 ? fault.name : fault.plural}`;
      Object.assign(button, { title, ariaLabel: title, disabled: length === 0 });
      text.data = `${length} ${SIGNS[fault.glyph]}`;
    });
    return button;
  }

  /** @param {TreeNode[]} line The main one. */
  show(line) {
    for (const update of this.#updates) update(line);
  }
}
