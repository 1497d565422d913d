// A puzzle: the user looks for each move of its solution, and the replies follow.

import { legsOf, readPuzzle } from "../engine/replies.js";
import { addressOf, visit } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { moveText } from "./notation.js";

/** @import { State } from "../engine/replies.js" */
/** @import { TreeNode } from "../model/tree.js" */
/** @typedef {{ moves: string[], mate: number }} Solution It has no moves while the engine is yet to find a puzzle. */

/** Fewer than `anyboard puzzles` takes, since someone is waiting. */
const NODES = 150_000;
const REPLY_MILLISECONDS = 450;

export class Puzzle {
  #task = h("b");
  #news = h("p", { role: "status" });
  head = h("div", { class: "puzzle" }, this.#task, this.#news);
  /** How much of the solution has been played. */
  #plies = 0;
  #wasHelped = false;
  #isEnded = false;
  /** @type {number[]} */
  #solvers = [];

  /**
   * @param {import("./table.js").Table} table
   * @param {Solution} solution
   */
  constructor(table, solution) {
    this.table = table;
    this.solution = solution;
    /** @type {TreeNode} The end of what has been played. */
    this.reached = table.tree.root;
    this.helps = [
      button("Hint", () => this.#hint(), { icon: "hint" }),
      button("Show", () => this.#reveal(), { icon: "forward" }),
    ];
    const next = button("Next", () => visit(addressOf("puzzles", table.game.name)), { icon: "plus" });
    this.foot = h("div", { class: "actions" }, this.helps, next);
  }

  async begin() {
    const { table } = this;
    if (this.solution.moves.length === 0) return this.#find();
    const { army } = await table.stateOf(table.tree.root);
    const { seats } = table.game;
    this.#solvers = [...seats.keys()].filter((seat) => seats[seat].team === seats[army].team);
    const { mate } = this.solution;
    this.#task.textContent = `${seats[army].name} to move and win${mate ? ` in ${mate}` : ""}`;
    this.#news.textContent = mate || table.game.isSolved ? "Only one way wins." : "Only one way gains a winning lead.";
    table.turnTo(army);
  }

  end() {
    this.#isEnded = true;
    this.table.searcher.stop();
  }

  async #find() {
    const { game, searcher, tree } = this.table;
    this.#task.textContent = "Looking for a puzzle…";
    this.#news.textContent = "The engine plays itself until one comes up.";
    /** @type {Record<string, string> | undefined} */
    let found;
    const listen = (/** @type {string} */ reply) => void (found ??= readPuzzle(reply));
    await searcher.search(tree.placeOf(tree.root), `nodes ${NODES} puzzle`, { listen });
    if (this.#isEnded) return;
    if (found) return location.replace(addressOf("puzzles", game.name, found));
    this.#task.textContent = "No puzzle was found";
    this.#news.textContent = "In this game, one move is seldom much better than all the others.";
  }

  /** @param {State} state */
  allowsMove(state) {
    const isOpen = this.table.node === this.reached && this.#plies < this.solution.moves.length;
    return isOpen && this.#solvers.includes(state.army);
  }

  /** @param {State} state */
  shown(state) {
    for (const help of this.helps) help.disabled = !this.allowsMove(state);
  }

  /** @param {TreeNode} node */
  async moved(node) {
    const { table } = this;
    const { moves } = this.solution;
    if (node.text !== moves[this.#plies]) {
      table.tree.prune(node);
      fill(this.#news, [h("span", {}, moveText(table.game, node.san)), " is not it. Try again."]);
      return table.goTo(this.reached);
    }
    for (;;) {
      [this.reached, this.#plies] = [node, this.#plies + 1];
      const isSolved = this.#plies === moves.length;
      this.#news.textContent = !isSolved ? "Right. Go on." : this.#wasHelped ? "That is the solution." : "Solved!";
      table.moves.render();
      await table.goTo(node);
      if (isSolved || this.#solvers.includes((await table.stateOf(node)).army)) return;
      await new Promise((resolve) => setTimeout(resolve, REPLY_MILLISECONDS));
      if (this.#isEnded) return;
      node = await table.extend(node, moves[this.#plies]);
    }
  }

  #hint() {
    const { board, game } = this.table;
    const cell = legsOf(game, this.solution.moves[this.#plies])[0]?.[0];
    if (cell) board.showArrows("arrows", [{ path: [cell], style: "best" }]);
  }

  async #reveal() {
    this.#wasHelped = true;
    await this.moved(await this.table.extend(this.reached, this.solution.moves[this.#plies]));
  }
}
