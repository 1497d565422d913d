// Says how the game stands, and offers the moves that the board can't: throws and passes.

import { claimOf } from "../engine/replies.js";
import { capitalised, fill, h, speak } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { countTeams, fraction, throwDice, verdictWords } from "../model/scores.js";
import { die, moveText, moveWords } from "./notation.js";
import { isBySeat } from "./seats.js";

/** @import { Result, State } from "../engine/replies.js" */
/** @import { TreeNode } from "../model/tree.js" */

/** More than any game's round has. */
const MOST_EXPLAINED = 28;

export class Situation {
  #line = h("div", { class: "status" });
  #notes = h("div", { class: "notes" });
  #why = h("div", { class: "why" });
  #stack = h("div", { class: "stack" });
  #advice = h("div", { class: "notes" });
  /** @type {WeakMap<TreeNode, Promise<string>>} */
  #reasons = new WeakMap();
  /** @type {unknown[]} What the line was drawn from. Its buttons stay while that does, and so lose no click. */
  #drawnFrom = [];
  element = h("div", { class: "situation" }, this.#line, this.#advice, this.#notes, this.#stack, this.#why);

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {string} message */
  fail(message) {
    this.#drawnFrom = [];
    fill(this.#line, [h("span", { class: "error" }, message)]);
  }

  /** @param {string} advice */
  advise(advice) {
    this.#advice.textContent = advice;
  }

  /** @param {State} state */
  show(state) {
    const { mode } = this.table;
    const sources = [state, mode, mode.allowsMove(state)];
    if (sources.some((source, index) => source !== this.#drawnFrom[index])) this.#drawLine(state);
    this.#drawnFrom = sources;
    fill(
      this.#notes,
      this.#notesOf(state).map((text) => h("div", {}, text)),
    );
    this.advise("");
    this.inspect(undefined);
    this.#explain(state);
  }

  /** @param {State} state */
  #drawLine(state) {
    const [{ art, game, node, mode }, { result }] = [this.table, state];
    // Only the keyboard needs somewhere to go on from.
    const hadFocus = this.#line.querySelector(":focus-visible");
    this.#line.classList.toggle("over", Boolean(result));
    const isThrow = state.odds.length > 0;
    const dice = state.notes.filter(([name]) => name === "dice").flatMap(([, text]) => text.split(" ").map(die));
    if (result) {
      fill(this.#line, [h("b", {}, verdictWords(result.text)), countTeams(game) > 2 && this.#ranking(result)]);
      speak(`${moveWords(game, node.san)}. ${result.text}`);
    } else {
      const check = state.pieces.some((piece) => piece.seat === state.army && state.checked.includes(piece.cell));
      const words = `${game.seats[state.player].name} to ${isThrow ? "throw" : "move"}${check ? ", in check" : ""}`;
      const offers = mode.allowsMove(state) ? this.#offers(state) : [];
      fill(this.#line, [art.emblem(state.player), h("span", {}, words), ...dice, ...offers]);
      if (hadFocus) (offers[0] ?? this.table.board.element).focus();
    }
  }

  /** @param {Result} result */
  #ranking({ places, scores }) {
    const { art, game } = this.table;
    const seats = [...game.seats.keys()].sort((a, b) => places[a] - places[b]);
    const row = (/** @type {number} */ seat) =>
      h("li", {}, `${places[seat]}. `, art.emblem(seat), ` ${game.seats[seat].name}: ${fraction(scores[seat])}`);
    return h("ol", { class: "ranking", "aria-label": "Places" }, seats.map(row));
  }

  /** @param {State} state */
  #notesOf({ notes, out, choices, result }) {
    const { game } = this.table;
    const { seats } = game;
    const own = notes.filter((note) => note[0] !== "dice" && !isBySeat(game, note));
    const lines = own.map(([name, text]) => {
      const words = text.split(" ");
      const namesEach = words.length === seats.length && words.every((word) => /^\p{Lu}/u.test(word));
      const facts = namesEach ? words.map((word, seat) => `${seats[seat].name} in ${word}`).join(", ") : text;
      return `${capitalised(name.replaceAll("-", " "))}: ${facts}`;
    });
    if (result) return lines;
    const isForced = choices.length === 1 && choices[0].isPass && !own.some(([name]) => name === "must-pass");
    if (isForced) lines.push("Must pass: there is no other legal move");
    return out.length > 0 ? [`Out: ${out.map((seat) => seats[seat].name).join(", ")}`, ...lines] : lines;
  }

  /** @param {State} state */
  #offers(state) {
    const { game, mover, saved } = this.table;
    const offBoard = state.choices.filter((choice) => choice.isPass || choice.legs.length === 0);
    const each = offBoard.map((it) => button(it.isPass ? "Pass" : moveText(game, it.san), () => mover.play(it)));
    if (state.odds.length === 0) return each;
    const roll = () => {
      const text = throwDice(state);
      for (const choice of state.choices) if (choice.text === text) mover.play(choice);
    };
    return [button("Throw", roll, { isPrimary: true }), ...(saved.mode === "analysis" ? each : [])];
  }

  /**
   * Gives the reasons for the moves of a whole round, so that no reply wipes one out. In play they begin with a
   * person's last turn, and in analysis with the move on the board.
   * @param {State} state
   */
  async #explain(state) {
    const { game, node, referee, saved, tree } = this.table;
    const path = tree.pathTo(node).slice(-MOST_EXPLAINED);
    const isPerson = (/** @type {{ player?: number }} */ { player = -1 }) => saved.match?.levels[player] === null;
    const awaitsEngine = saved.mode === "play" && !isPerson(state);
    const others = path.findLastIndex((step) => step.army !== state.army);
    const own = path.findLastIndex((step, at) =>
      awaitsEngine ? isPerson(step) : at < others && step.army === state.army,
    );
    const steps = path.slice(path.findLastIndex((step, at) => at < own && step.army !== path[own].army) + 1);
    if (saved.mode === "analysis") steps.reverse();
    const rows = steps.map(async (step) => {
      if (!step.parent || step.restart || claimOf(step.text)) return undefined;
      const reason = this.#reasons.get(step) ?? referee.explain(tree.placeOf(step.parent), step.text);
      this.#reasons.set(step, reason);
      return (await reason) && h("div", {}, moveText(game, step.san), `: ${await reason}`);
    });
    const found = await Promise.all(rows);
    if (node === this.table.node) fill(this.#why, found);
  }

  /** Names the piece on a cell, or lays out its stack. @param {string | undefined} cell */
  inspect(cell) {
    const { art, board } = this.table;
    const stack = board.stacks.get(cell ?? "") ?? [];
    this.#stack.classList.toggle("tall", art.traits.has("stacks") || [...board.stacks.values()].some((it) => it[1]));
    if (cell && stack.length > 1) {
      const pieces = stack.toReversed().map((piece) => h("span", { title: art.nameOf(piece) }, art.picture(piece)));
      fill(this.#stack, [h("span", {}, `${cell}, from the top`), ...pieces]);
    } else fill(this.#stack, [cell && stack[0] ? board.describe(cell) : "Point at a piece to see what it is"]);
  }
}
