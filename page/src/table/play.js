// Runs a game between people and the engine: turns, dice, clocks, hints and endings.

import { claimOf, legsOf } from "../engine/replies.js";
import { h, speak } from "../lib/dom.js";
import { button, confirm, copyable, field, select } from "../lib/widgets.js";
import { countTeams, teamShare, throwDice, verdictOf } from "../model/scores.js";
import { Clock } from "./clock.js";
import { linkTo } from "./links.js";
import { firstTime, newGameDialog } from "./new-game.js";
import { shareDialog } from "./share.js";

/** @import { State } from "../engine/replies.js" */
/** @import { TreeNode } from "../model/tree.js" */

/** An engine's move takes at least so long, if its pace allows, so that the eye can follow. */
const LEAST_MILLISECONDS = 450;
const HINT_MILLISECONDS = 700;
/** The engine agrees to a draw unless it expects this much more than an even share. */
const DRAW_MARGIN = 0.01;
/** What a move loses between the engine and the clock, which the engine must leave unused. */
const LAG_MILLISECONDS = 150;

export class Play {
  head = h("div");
  /** Rises whenever what the game was waiting for is no longer wanted. */
  #turn = 0;
  /** @type {State | undefined} At the game's head. */
  #state;
  /** @type {number[]} The seats that are out there. */
  #out = [];

  /**
   * @param {import("./table.js").Table} table
   * @param {import("../model/storage.js").Match} match
   */
  constructor(table, match) {
    this.table = table;
    this.match = match;
    /** @param {number | undefined} running */
    const show = (running) => table.seats.showClocks(match.timing ? match.left : undefined, running);
    this.clock = new Clock(match.left, show, (seat) => this.#claim("time", seat));
    this.buttons = {
      undo: button("Take back", () => this.#takeBack(), { icon: "undo" }),
      hint: button("Hint", () => void this.#hint(), { icon: "hint" }),
      resign: button("Resign", () => this.#resign(), { icon: "flag" }),
      draw: button("Draw", () => void this.#offerDraw(), { icon: "draw" }),
      fresh: button("New game", () => newGameDialog(table), { icon: "plus" }),
      review: button("Review", () => table.switchTo("analysis").then(() => table.mode.review?.()), { icon: "graph" }),
      share: button("Share", () => shareDialog(table), { icon: "export" }),
    };
    this.foot = h("div", { class: "actions seven" }, Object.values(this.buttons));
  }

  begin() {
    this.#advance();
  }

  end() {
    this.#halt();
    this.table.seats.showClocks(undefined);
  }

  #halt() {
    this.#turn++;
    this.#state = undefined;
    this.clock.stop();
    this.table.searcher.stop();
  }

  /** @param {number | undefined} seat */
  #isPerson(seat) {
    return seat !== undefined && this.match.levels[seat] === null;
  }

  /** A seat that is out may still have a turn, as a planet has, which the engine then takes. @param {State} state */
  #awaitsPerson({ player, out }) {
    return this.#isPerson(player) && !out.includes(player);
  }

  /** @param {State} state */
  allowsMove(state) {
    return this.table.node === this.table.head && !state.result && this.#awaitsPerson(state);
  }

  /** @param {State} state */
  shown(state) {
    const { undo, hint, resign, draw, fresh, review } = this.buttons;
    undo.disabled = !this.#lastChoice();
    hint.disabled = !this.allowsMove(state) || state.odds.length > 0;
    resign.disabled = this.#seatsIn().people.length === 0;
    draw.disabled = resign.disabled || (this.#seatsIn().engines.length > 0 && !this.allowsMove(state));
    review.disabled = this.table.head === this.table.tree.root;
    fresh.classList.toggle("primary", Boolean(this.match.result));
  }

  /** The seats that are still in the game. */
  #seatsIn() {
    const seats = [...this.match.levels.keys()].filter((seat) => !this.match.result && !this.#out.includes(seat));
    return { people: seats.filter((it) => this.#isPerson(it)), engines: seats.filter((it) => !this.#isPerson(it)) };
  }

  /** @param {TreeNode} node */
  moved(node) {
    const { table } = this;
    if (!this.clock.check()) return table.tree.prune(node);
    this.#halt();
    node.clocks = this.match.timing ? this.match.left.map(Math.round) : undefined;
    const follows = table.node === table.head;
    table.tree.promote((table.head = node));
    if (follows) table.goTo(node);
    table.changed();
    this.#advance(claimOf(node.text) ? undefined : node.player);
  }

  /** Starts the next turn. @param {number} [mover] The seat that has just moved. */
  async #advance(mover) {
    this.#halt();
    const { table, match } = this;
    const [turn, { head }] = [this.#turn, table];
    const state = await table.stateOf(head);
    if (turn !== this.#turn) return;
    this.#state = state;
    if (table.saved.isByLink) this.#offerLink(head);
    if (mover !== undefined && mover !== state.player) match.left[mover] += match.timing?.increment ?? 0;
    this.clock.tick();
    this.#out = state.out;
    if (state.result?.text !== match.result?.text || Boolean(state.result) !== Boolean(match.result)) {
      match.result = state.result && { reason: state.result.reason, text: state.result.text };
      table.changed();
    }
    if (table.state) this.shown(table.state);
    if (match.result) return;
    if (match.levels.some((level) => level !== null)) {
      const ready = table.searcher.ready();
      if (!this.#awaitsPerson(state)) await ready;
      if (turn !== this.#turn) return;
    }
    // The clocks start with the first move.
    if (match.timing && head.parent && !state.out.includes(state.player)) this.clock.run(state.player);
    if (this.#awaitsPerson(state)) return;

    const least = Math.min(LEAST_MILLISECONDS, match.timing ? match.left[state.player] / 200 : match.pace);
    const pause = new Promise((resolve) => setTimeout(resolve, least));
    const [text] = await Promise.all([state.odds.length > 0 ? throwDice(state) : this.#think(state), pause]);
    if (turn !== this.#turn) return;
    // A leader on points claims the win so.
    if (text && claimOf(text)) return this.#claim("resign", state.player);
    const choice = state.choices.find((it) => it.text === text);
    if (!choice) throw new Error("the engine has found no move");
    this.moved(table.add(head, state, choice));
  }

  /** @param {TreeNode} head */
  #offerLink(head) {
    const link = copyable("Link to send", linkTo(this.table, head, "by-link"), 2);
    this.head.replaceChildren(
      h("div", { class: "by-link" }, link, "Make your move, then send this to the next player."),
    );
  }

  /** @param {State} state */
  async #think({ player }) {
    const { game, head, referee, searcher, tree } = this.table;
    const { timing, left, levels, pace } = this.match;
    const clocks = game.seats.map(({ letter }, seat) => {
      return `${letter}time ${Math.max(1, Math.round(left[seat] - LAG_MILLISECONDS))} ${letter}inc ${timing?.increment}`;
    });
    const options = "Skill Level" in referee.caps ? { "Skill Level": levels[player] ?? 0 } : undefined;
    const limits = timing ? clocks.join(" ") : `movetime ${pace}`;
    return (await searcher.search(tree.placeOf(head), limits, { options }))?.best;
  }

  /** The last move that a person chose. */
  #lastChoice() {
    const own = this.table.tree.pathTo(this.table.head).filter((node) => this.#isPerson(node.player));
    const couldChoose = (/** @type {TreeNode} */ node) => !/^(@|0000$|time:)/.test(node.text);
    return own.findLast(couldChoose) ?? own.at(-1);
  }

  /** Takes back the last move or claim that a person chose, and all since. What was written there stays, as analysis. */
  #takeBack() {
    const { table, match } = this;
    const node = this.#lastChoice();
    if (!node?.parent) return;
    this.#halt();
    table.head = node.parent;
    table.tree.prune(node);
    const clocks = (node.clocks ?? match.left).map((left) => left || firstTime(match.timing));
    match.left.splice(0, clocks.length, ...clocks);
    table.goTo(table.head);
    table.changed();
    this.#advance();
  }

  async #hint() {
    const { board, game, head, searcher, tree } = this.table;
    const found = await searcher.search(tree.placeOf(head), `movetime ${HINT_MILLISECONDS}`);
    if (found?.best && claimOf(found.best)) return this.table.situation.advise("Hint: resign, and win on points");
    const choice = this.#state?.choices.find((it) => it.text === found?.best);
    if (!choice || this.table.node !== head) return;
    const arrows = legsOf(game, choice.text).map((path) => ({ path, style: /** @type {const} */ ("hint") }));
    board.showArrows("arrows", choice.isPass ? [] : arrows);
    this.table.situation.advise(`Hint: ${choice.isPass ? "pass" : choice.san}`);
    speak(`Hint: ${choice.san}`);
  }

  #resign() {
    const { seats } = this.table.game;
    const { people } = this.#seatsIn();
    const mover = people.find((seat) => seat === this.#state?.player) ?? people[0];
    const names = people.map((seat) => /** @type {[number, string]} */ ([seat, seats[seat].name]));
    const menu = select(names, mover);
    const question = people.length > 1 ? "Who resigns?" : `Resign for ${seats[mover].name}?`;
    confirm(question, "Resign", () => this.#claim("resign", +menu.value), people.length > 1 && field("Seat", menu));
  }

  async #offerDraw() {
    const { game, head, searcher, situation, tree } = this.table;
    const [{ people, engines }, state] = [this.#seatsIn(), this.#state];
    const agree = () => this.#claim("draw", people[0]);
    const isOpponent = (/** @type {number} */ seat) =>
      people.every((it) => game.seats[it].team !== game.seats[seat].team);
    const opponents = engines.filter(isOpponent);
    if (opponents.length === 0) return confirm("Does everyone agree to a draw?", "Agree", agree);
    const line = (await searcher.search(tree.placeOf(head), `movetime ${HINT_MILLISECONDS}`))?.lines[0];
    if (!line || !state || state !== this.#state) return;
    const { shares } = verdictOf(game, state, line);
    const sides = countTeams({ ...game, seats: [...people, ...engines].map((seat) => game.seats[seat]) });
    const refuser = opponents.find((seat) => teamShare(game, shares, game.seats[seat].army) > 1 / sides + DRAW_MARGIN);
    if (refuser !== undefined) return situation.advise(`${game.seats[refuser].name} declines a draw`);
    confirm("The engine would agree to a draw. Do you?", "Agree", () => head === this.table.head && agree());
  }

  /**
   * Adds a claim to the moves. What comes of it is the engine's to say.
   * @param {"resign" | "time" | "draw"} kind
   * @param {number} player
   * @returns {Promise<void>}
   */
  async #claim(kind, player) {
    const { table } = this;
    this.#halt();
    const [turn, { head }] = [this.#turn, table];
    const { result, out } = await table.stateOf(head);
    if (turn !== this.#turn) return;
    // The game may have gone on while the question was open.
    if (result || out.includes(player)) return this.#advance();
    const text = `${kind}:${kind === "draw" ? "agreed" : table.game.seats[player].letter}`;
    table.node = head;
    this.moved(Object.assign(table.tree.add(head, { text, san: text, army: 0 }), { player }));
  }
}
