// A game on a board, with its moves beside it. A mode, play, analysis or a puzzle, decides what a move means.

import { Board } from "../board/board.js";
import { lens } from "../board/lens.js";
import { claimOf, legsOf } from "../engine/replies.js";
import { Searcher } from "../engine/searcher.js";
import { addressOf, rename, visit } from "../lib/address.js";
import { h, messageOf, speak } from "../lib/dom.js";
import { knock } from "../lib/sound.js";
import { heading } from "../lib/widgets.js";
import { leave, saveGame, saveUntouched, settings, watchGame } from "../model/storage.js";
import { Tree } from "../model/tree.js";
import { about } from "./about.js";
import { Analysis } from "./analysis.js";
import { MoveList } from "./move-list.js";
import { Mover } from "./mover.js";
import { navigation } from "./navigation.js";
import { newGameDialog } from "./new-game.js";
import { moveWords } from "./notation.js";
import { Outcomes } from "./outcomes.js";
import { Play } from "./play.js";
import { Puzzle } from "./puzzle.js";
import { SeatCards } from "./seats.js";
import { Situation } from "./situation.js";
import { tabsOf } from "./tabs.js";

/** @import { Mark } from "../board/board.js" */
/** @import { State } from "../engine/replies.js" */
/** @import { TreeNode } from "../model/tree.js" */
/**
 * @typedef {object} Mode
 * @property {HTMLElement} head What stands above the moves.
 * @property {HTMLElement} foot What stands below them.
 * @property {() => void} begin
 * @property {() => void} end
 * @property {(state: State) => void} shown A position has come onto the board.
 * @property {(state: State) => boolean} allowsMove
 * @property {() => void} [review]
 * @property {(node: TreeNode) => void} moved The user's move has been added to the tree.
 */

const STATES_KEPT = 64;

export class Table {
  /** @type {Map<TreeNode, Promise<State>>} */
  #states = new Map();
  /** @type {TreeNode | undefined} The node on the board, which may lag behind `node`. */
  #drawn;
  #isDrawing = false;
  #isSaved = false;
  /** Set when another tab has changed the game, which this one must then not overwrite. */
  #isStale = false;
  /** @type {State | undefined} Of `node`, once it is on the board. */
  state;

  /**
   * @param {import("../engine/referee.js").Referee} referee
   * @param {import("../board/art.js").Art} art
   * @param {import("../model/storage.js").Saved} saved
   * @param {AbortSignal} life
   * @param {import("./puzzle.js").Solution} [solution] Makes it a puzzle.
   */
  constructor(referee, art, saved, life, solution) {
    const { tree, nodes } = Tree.restored(saved.fen, saved.nodes);
    this.referee = referee;
    this.game = referee.game;
    this.art = art;
    this.saved = saved;
    this.life = life;
    this.tree = tree;
    this.node = nodes[saved.shown] ?? tree.root;
    tree.head = nodes[saved.head] ?? tree.root;
    this.searcher = this.newSearcher(life);
    this.board = new Board(art, { bottom: saved.bottom });
    this.seats = new SeatCards(this);
    this.bar = h("div", { class: "bar", role: "img", hidden: true });
    const { field, button: zoom } = lens(this.board);
    this.stage = h("section", { class: "stage" }, this.seats.top, this.bar, field, this.seats.bottom);
    this.situation = new Situation(this);
    this.mover = new Mover(this, field);
    this.outcomes = this.game.isSolved ? new Outcomes(this) : undefined;
    this.moves = new MoveList(this);
    this.slots = { head: h("div", { class: "head" }), foot: h("div", { class: "foot" }) };
    const { head, foot } = this.slots;
    const parts = [head, this.situation.element, this.outcomes?.element, about(saved), this.moves.element];
    parts.push(navigation(this, zoom), foot);
    this.element = h("div", { class: "table" }, art.sheet, this.stage, h("aside", { class: "panel" }, parts));
    this.element.style.setProperty("--aspect", `${this.board.aspect}`);
    /** @type {Mode} */
    this.mode = solution ? new Puzzle(this, solution) : this.#modeOfGame();
  }

  get head() {
    return this.tree.head;
  }

  set head(node) {
    this.tree.head = node;
  }

  /** Plays a link's moves from the start. @param {string[]} moves */
  async follow(moves) {
    this.node = this.tree.root;
    for (const [index, text] of moves.entries()) {
      this.node = await this.extend(this.node, text).catch((cause) => {
        throw new Error(`Move ${index + 1} of the link: ${cause.message}`);
      });
    }
  }

  /** @param {boolean} isSaved */
  async open(isSaved) {
    this.#isSaved = isSaved;
    await this.stateOf(this.node);
    if (this.life.aborted) return;
    this.life.addEventListener("abort", () => this.#leave());
    watchGame(this.saved.id, this.life, () => this.#yieldToOtherTab());
    await this.#begin();
  }

  /** Notes how things stand, for the way back from the rules and the editor. */
  #leave() {
    const { game, id, match } = this.saved;
    const { fen } = this.element.dataset;
    this.mode.end();
    // A puzzle is all in its address.
    if (this.mode instanceof Puzzle) return;
    this.#write();
    leave(game, {
      analysis: id,
      ...(match && { play: id }),
      fen,
      editor: addressOf("editor", game, { fen }),
      draft: undefined,
    });
  }

  /** @param {AbortSignal} life */
  newSearcher(life) {
    const { Threads, Hash } = this.referee.caps;
    const options = () => ({
      ...{ Threads: Math.min(settings.threads, Threads), Hash: Math.min(settings.hash, Hash), MultiPV: 1 },
      ...("Skill Level" in this.referee.caps && { "Skill Level": this.referee.caps["Skill Level"] }),
    });
    return new Searcher(this.game.name, life, options);
  }

  #modeOfGame() {
    const { mode, match } = this.saved;
    return mode === "play" && match ? new Play(this, match) : new Analysis(this);
  }

  async #begin() {
    const { name, title } = this.game;
    const [isPuzzle, tabs] = [this.mode instanceof Puzzle, tabsOf(name)];
    heading(title, isPuzzle ? "Puzzles" : this.saved.mode === "play" ? "Play" : "Analyse", {
      ...tabs,
      Play: isPuzzle ? tabs.Play : () => (this.saved.match ? this.switchTo("play") : newGameDialog(this)),
      Analyse: () => this.switchTo("analysis"),
      Edit: () => visit(addressOf("editor", name, { fen: this.element.dataset.fen })),
    });
    this.element.dataset.mode = this.saved.mode;
    this.slots.head.replaceChildren(this.mode.head);
    this.slots.foot.replaceChildren(this.mode.foot);
    this.seats.arrange();
    this.moves.render();
    this.mode.begin();
    await this.goTo(this.node);
  }

  /** @param {"play" | "analysis"} mode */
  switchTo(mode) {
    this.mode.end();
    this.saved.mode = mode;
    this.mode = this.#modeOfGame();
    if (mode === "play") this.node = this.head;
    return this.#begin();
  }

  #yieldToOtherTab() {
    if (this.#isStale) return;
    this.#isStale = true;
    this.mode.end();
    const resume = h("button", { class: "primary", onclick: () => visit(location.hash) }, "Go on here");
    const notice = h("div", { class: "failure" }, h("p", {}, "This game has gone on in another tab."), resume);
    this.element.replaceWith(notice);
    document.querySelector("#heading nav")?.remove();
  }

  /** @param {TreeNode} node */
  stateOf(node) {
    const state = this.#states.get(node) ?? this.referee.state(this.tree.placeOf(node));
    this.#states.set(node, state);
    if (this.#states.size > STATES_KEPT) this.#states.delete([...this.#states.keys()][0]);
    return state;
  }

  /**
   * Adds a move to the tree, if it is legal.
   * @param {TreeNode} parent
   * @param {string} move In either notation.
   */
  async extend(parent, move) {
    const before = await this.referee.state(this.tree.placeOf(parent), move.trim().replace(/\s/g, "\u00a0"));
    return this.add(parent, before, before.choices[0]);
  }

  /**
   * @param {TreeNode} parent
   * @param {State} state The parent's.
   * @param {import("../engine/replies.js").Choice} choice
   */
  add(parent, { army, player }, { text, san }) {
    return Object.assign(this.tree.add(parent, { text, san, army }), { player });
  }

  /** Keeps and shows a change to the tree or the match. */
  changed() {
    this.saved.updated = Date.now();
    this.#isSaved = true;
    this.#write();
    if (!this.life.aborted) rename(addressOf("game", this.saved.id));
    this.moves.render();
  }

  #write() {
    if (this.#isStale) return;
    const { nodes, numbers } = this.tree.stored();
    const [shown, head] = [this.node, this.head].map((node) => numbers.get(node) ?? 0);
    (this.#isSaved ? saveGame : saveUntouched)(Object.assign(this.saved, { nodes, shown, head }));
  }

  turnBoard() {
    this.saved.bottom = (this.game.seats[this.saved.bottom].army + 1) % this.game.armies.length;
    this.turnTo(this.saved.bottom);
  }

  /** @param {number} seat */
  turnTo(seat) {
    this.board.turnTo((this.saved.bottom = seat));
    this.element.style.setProperty("--aspect", `${this.board.aspect}`);
    this.seats.arrange();
    this.refresh();
  }

  /** Lets the mode and the controls look at the position again. */
  refresh() {
    const { state } = this;
    if (!state || this.#isStale) return;
    this.seats.show(state);
    this.mover.offer(this.mode.allowsMove(state) ? state : undefined);
    this.situation.show(state);
    this.mode.shown(state);
    this.outcomes?.show();
  }

  /**
   * Puts a node on the board. When they come quickly, only the last is drawn.
   * @param {TreeNode} node
   */
  async goTo(node) {
    [this.node, this.state] = [node, undefined];
    this.element.ariaBusy = "true";
    this.mover.offer(undefined);
    this.moves.highlight();
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    try {
      while (!this.state) {
        const wanted = this.node;
        const state = await this.stateOf(wanted);
        if (wanted === this.node) this.#draw(wanted, state);
      }
    } catch (cause) {
      this.situation.fail(messageOf(cause));
    } finally {
      this.#isDrawing = false;
      this.element.ariaBusy = "false";
    }
  }

  /**
   * @param {TreeNode} node
   * @param {State} state
   */
  #draw(node, state) {
    const { board, game } = this;
    const isForward = this.#drawn !== undefined && node.parent === this.#drawn;
    const before = [...board.stacks.values()].flat().length;
    board.showPieces(state.pieces, (isForward || this.#drawn?.parent === node) && !this.mover.takeWasDragged());
    // After a throw or a claim, the move before it is still the last that the board has seen.
    const last = (node.text.startsWith("@") || claimOf(node.text)) && node.parent ? node.parent : node;
    /** @type {Mark[]} */
    const marks = [...new Set(legsOf(game, last.text).flat())].map((cell) => ({ cell, style: "last" }));
    for (const cell of state.checked) marks.push({ cell, style: "check" });
    board.mark("position", marks);
    if (node !== this.#drawn) this.mover.controls.clearDrawing();
    board.showArrows("arrows", []);
    const mover = claimOf(node.text) ? "" : `${game.seats[node.player ?? node.army]?.name}: `;
    if (isForward) speak(mover + moveWords(game, node.san));
    if (isForward && settings.sound) knock(state.pieces.length < before);
    [this.#drawn, this.state] = [node, state];
    this.element.dataset.fen = state.fen;
    this.refresh();
  }
}
