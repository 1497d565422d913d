// The evaluation taken apart: each piece's worth on the board, and the terms beside it.

import { fill, h } from "../lib/dom.js";
import { toggle } from "../lib/widgets.js";

export class Worths {
  #isOn = false;
  #terms = h("table", { class: "terms" });
  /** @type {import("../engine/searcher.js").Searcher | undefined} One of its own, so that no search holds it up. */
  #searcher;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    const request = toggle("What each piece is worth", false, (isOn) => ((this.#isOn = isOn), this.show()));
    this.element = h("div", { class: "worths" }, request, this.#terms);
  }

  end() {
    this.#isOn = false;
    this.show();
  }

  async show() {
    const { art, board, game, life, node, tree } = this.table;
    board.showBadges([]);
    if (!this.#isOn) return this.#terms.replaceChildren();
    this.#searcher ??= this.table.newSearcher(life);
    const { terms, pieces } = await this.#searcher.evaluate(tree.placeOf(node));
    if (!this.#isOn || node !== this.table.node) return;
    board.showBadges(
      pieces.map(({ name: cell, amounts: [worth] }) => {
        return { cell, style: "worth", text: worth.toFixed(1), title: `${cell} is worth ${worth.toFixed(2)} pawns` };
      }),
    );
    const armies = game.armies.map((seat, army) => h("th", { title: seat.name }, art.emblem(army)));
    const rows = terms.map(({ name, amounts }) => {
      return h("tr", {}, h("th", {}, name), ...amounts.map((amount) => h("td", {}, amount.toFixed(2))));
    });
    fill(this.#terms, [rows.length > 0 && h("tr", {}, h("td"), armies), ...rows]);
  }
}
