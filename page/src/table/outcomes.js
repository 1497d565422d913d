// In a solved game, says who wins, and marks each cell by what comes of moving there.

import { h } from "../lib/dom.js";
import { toggle } from "../lib/widgets.js";

/** @import { Outcome, State } from "../engine/replies.js" */

const SIGNS = { wins: "✓", draws: "=", loses: "✗" };

/** @param {number | undefined} plies */
const lengthWords = (plies) => (plies ? ` in ${plies} ${plies === 1 ? "ply" : "plies"}` : "");

export class Outcomes {
  #isOn = false;
  /** @type {{ state: State, moves: Outcome[], cells: Outcome[] } | undefined} The best move comes first. */
  #known;
  #verdict = h("div", { class: "verdict", role: "status" });

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    const request = toggle("Show winning ✓ and losing ✗ cells", false, (isOn) => ((this.#isOn = isOn), this.show()));
    const aim = h("div", { class: "notes" }, table.game.summary);
    this.element = h("div", { class: "outcomes" }, aim, request, this.#verdict);
  }

  async show() {
    const { game, node, state, tree, referee } = this.table;
    this.#known = undefined;
    this.#verdict.replaceChildren();
    this.mark();
    if (!this.#isOn || !state || state.result) return;
    const found = await referee.outcomes(tree.placeOf(node));
    if (!this.#isOn || state !== this.table.state) return;
    this.#known = { state, ...found };
    const [{ winner, plies }] = found.moves;
    const end = winner === undefined ? "a draw" : `a win for ${game.seats[winner].name}`;
    this.#verdict.textContent = `With best play: ${end}${lengthWords(plies)}`;
    this.mark();
  }

  /** Each cell that may be clicked next gets the best outcome that it leads to. */
  mark() {
    const { board, mode, mover, state } = this.table;
    const { picker } = mover;
    if (!state || state !== this.#known?.state || !mode.allowsMove(state)) return board.showBadges([]);
    const routes = Map.groupBy(picker.open(), (route) => route.choice.text);
    const next = Math.max(1, picker.picked.length);
    /** @type {Map<string, import("../board/board.js").Badge>} */
    const badges = new Map();
    for (const { subject, winner, plies } of this.#known.moves) {
      const style = winner === undefined ? "draws" : winner === state.player ? "wins" : "loses";
      for (const { steps, lifts } of routes.get(subject) ?? []) {
        const cell = steps[next + Number(lifts.includes(next))] ?? steps[steps.length - 1];
        const title = `${cell} ${style}${lengthWords(plies)}`;
        if (!badges.has(cell)) badges.set(cell, { cell, style, text: SIGNS[style] + (plies ?? ""), title });
      }
    }
    for (const { subject: cell, winner } of this.#known.cells) {
      if (winner !== state.player || badges.has(cell) || board.stacks.has(cell)) continue;
      badges.set(cell, { cell, style: "later", text: SIGNS.wins, title: `${cell} would win` });
    }
    board.showBadges([...badges.values()]);
  }
}
