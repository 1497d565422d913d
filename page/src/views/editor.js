// Sets up a position by hand. The engine says whether it is one.

import { Art } from "../board/art.js";
import { Board } from "../board/board.js";
import { Controls } from "../board/controls.js";
import { lens } from "../board/lens.js";
import { handStep } from "../board/picker.js";
import { Referee } from "../engine/referee.js";
import { addressOf, rename, visit } from "../lib/address.js";
import { fill, h, messageOf } from "../lib/dom.js";
import { button, field, heading, icon, iconButton, select, toggle } from "../lib/widgets.js";
import { leave, leftIn } from "../model/storage.js";
import { offerSetups } from "../table/new-game.js";
import { tabsOf, wayBack } from "../table/tabs.js";

/** @import { Held, PlacedPiece, State } from "../engine/replies.js" */
/**
 * @typedef {object} Draft All that the editor holds, which need not be a position.
 * @property {string | null} base
 * @property {PlacedPiece[]} pieces
 * @property {Held[]} hands
 * @property {number} turn
 * @property {string} [typed]
 */

const [MOVE, ERASE] = ["tool move", "tool erase"];
const MOST_IN_HAND = 99;

class Editor {
  /** @type {PlacedPiece[]} */
  #pieces = [];
  /** @type {Held[]} */
  #hands = [];
  #tool = MOVE;
  /** @type {string | undefined} The cell whose pieces wait for a click on their new one. */
  #lifted;
  #piles = false;
  #bottom = 0;
  #check = 0;
  /** @type {string | null} The position that the edits began from, whose other fields stay. */
  #base = null;
  /** @type {Draft[]} The present one last. */
  #history = [];
  /** Whether the FEN's box holds text that the board doesn't show. */
  #isTyped = false;
  /** @type {Promise<void> | undefined} The engine's look at the last change. */
  #pending;
  /** @type {string | undefined} The position's text, while it is one. */
  #fen;
  #text = h("textarea", { rows: 3, spellcheck: "false" });
  #number = h("input", { type: "number", min: 1, max: 99999, value: 1 });
  #error = h("p", { class: "error", role: "alert" });
  #doubts = h("p", { class: "doubts", role: "status" });
  #handFields = h("div", { class: "hand-fields" });

  /**
   * @param {Referee} referee
   * @param {Art} art
   * @param {State} start The game's own, which tells whether its pieces bear numbers.
   */
  constructor(referee, art, start) {
    const { game } = referee;
    this.referee = referee;
    this.art = art;
    this.board = new Board(art, { bottom: 0 });
    this.hasNumbers = start.pieces.some((piece) => piece.number !== undefined);
    this.palette = game.armies.flatMap((_, seat) => game.kinds.map((_, kind) => ({ seat, kind })));
    const armies = game.armies.map(({ name }, army) => /** @type {[number, string]} */ ([army, name]));
    this.turn = select(armies, 0, () => this.#changed());
    const setups = select([["", "Choose…"]], "", (fen) => fen && this.load(fen));
    setups.add(new Option("The usual start", game.start));
    offerSetups(game, setups);
    this.exits = [
      button("Play", () => this.#leave("play"), { isPrimary: true }),
      button("Analyse", () => this.#leave("analysis"), { isPrimary: true }),
    ];
    const turnBoard = () => this.board.turnTo((this.#bottom = (this.#bottom + 1) % game.armies.length));
    const clear = () => this.restore({ base: null, pieces: [], hands: [], turn: +this.turn.value });
    this.undo = iconButton("undo", "Undo", () => this.restore(this.#history.splice(-2)[0]));
    const form = h(
      "div",
      { class: "form" },
      this.hasNumbers && field("A new piece's number", this.#number),
      (art.traits.has("stacks") || this.hasNumbers) && toggle("Pile pieces up", false, (isOn) => (this.#piles = isOn)),
      field("To move", this.turn),
      field("Set up", setups),
      game.held.length > 0 && h("details", {}, h("summary", {}, "Pieces in hand"), this.#handFields),
      field("FEN", this.#text),
    );
    const actions = [button("Clear", clear), button("Turn", turnBoard), ...this.exits];
    const { field: place, button: zoom } = lens(this.board);
    const stage = h("section", { class: "stage" }, place);
    const foot = h("div", { class: "foot" }, this.#error, this.#doubts, h("div", { class: "actions four" }, actions));
    const panel = h("aside", { class: "panel" }, this.#palette([this.undo, zoom]), form, foot);
    this.element = h("div", { class: "table editor" }, art.sheet, stage, panel);
    this.element.style.setProperty("--aspect", `${this.board.aspect}`);
    this.controls = new Controls(this.element, this.board, {
      wants: (step) => !this.board.spots.has(step) || this.board.stacks.has(step),
      press: (step) => this.#press(step),
      tap: (step) => this.board.spots.has(step) && this.#lift(step),
      drop: (from, to) => this.#drop(from, to),
      cancel: () => this.#lift(undefined),
      stops: () => [...this.board.spots.keys()],
    });
    this.#text.addEventListener("input", () => {
      this.#isTyped = true;
      this.#check++;
      for (const exit of this.exits) exit.disabled = false;
      this.#remember();
    });
    this.#text.addEventListener("change", () => this.#isTyped && this.load(this.#text.value));
    this.#choose(MOVE);
  }

  /** @param {HTMLElement[]} extras */
  #palette(extras) {
    const { art } = this;
    /** @param {string} step @param {string} title @param {Element} picture */
    const tool = (step, title, picture) => h("button", { "data-step": step, title, "aria-label": title }, picture);
    const rows = art.game.armies.map((_, seat) => {
      const pieces = this.palette.filter((it) => it.seat === seat);
      return h("div", {}, ...pieces.map((it) => tool(handStep(it), art.nameOf(it), art.picture(it))));
    });
    const tools = [tool(MOVE, "Move pieces", icon("pointer")), tool(ERASE, "Remove pieces", icon("cross"))];
    return h("div", { class: "palette" }, h("div", { class: "tools" }, tools, extras), rows);
  }

  /**
   * Goes on with the position, once the engine has seen all of it. If it is none, the reason shows instead.
   * @param {"play" | "analysis"} view
   * @param {boolean} [mayReturn] To the game that it came from, if it is unchanged.
   */
  async #leave(view, mayReturn = false) {
    const { name } = this.art.game;
    await (this.#isTyped ? this.load(this.#text.value) : this.#pending);
    if (!this.#fen) return;
    const back = mayReturn && this.#fen === leftIn(name).fen && wayBack(name, view);
    visit(back || addressOf(view, name, { fen: this.#fen }));
  }

  tabs() {
    const exits = { Play: () => this.#leave("play", true), Analyse: () => this.#leave("analysis", true) };
    return { ...tabsOf(this.art.game.name), ...exits, Edit: () => {} };
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tool = tool;
    this.#lift(undefined);
    for (const it of this.element.querySelectorAll("[data-step]")) {
      it.ariaPressed = `${it.getAttribute("data-step") === tool}`;
    }
  }

  /** @param {string | undefined} cell */
  #lift(cell) {
    this.#lifted = cell;
    this.board.mark("picking", cell ? [{ cell, style: "picked" }] : []);
  }

  /** @param {string} step */
  #piece(step) {
    const piece = this.palette.find((it) => handStep(it) === step);
    const number = this.hasNumbers ? Math.max(1, Math.round(+this.#number.value)) : undefined;
    return piece && { ...piece, number };
  }

  /** @param {string} step */
  #press(step) {
    const [piece, stack] = [this.#piece(this.#tool), this.board.stacks.get(step)];
    if (!this.board.spots.has(step)) {
      this.#choose(step);
      const chosen = this.#piece(step);
      return chosen && [chosen];
    }
    if (this.#tool === MOVE && !this.#lifted) return stack;
    const top = stack?.at(-1);
    const isSame = piece && top?.seat === piece.seat && top.kind === piece.kind && top.number === piece.number;
    if (this.#lifted) this.#drop(this.#lifted, step);
    else if (piece && (this.#piles || !isSame)) this.#put([piece], step);
    else this.#put([], step, top && [top]);
    return undefined;
  }

  /**
   * @param {string} from
   * @param {string | undefined} to Nothing, off the board.
   */
  #drop(from, to) {
    const [piece, stack = []] = [this.#piece(from), this.board.stacks.get(from)];
    this.#choose(MOVE);
    this.#put(piece ? [piece] : stack, to, stack);
  }

  /**
   * @param {import("../board/art.js").Piece[]} pieces
   * @param {string | undefined} cell
   * @param {PlacedPiece[]} [removed]
   */
  #put(pieces, cell, removed = []) {
    const replaces = pieces.length > 0 && !this.#piles;
    this.#pieces = this.#pieces.filter((piece) => !removed.includes(piece) && !(replaces && piece.cell === cell));
    if (cell) this.#pieces.push(...pieces.map((piece) => ({ ...piece, cell })));
    this.#changed();
  }

  #showHands() {
    const fields = this.art.game.held.map((piece) => {
      const known = this.#hands.find((it) => handStep(it) === handStep(piece));
      const held = known ?? { ...piece, count: 0 };
      if (!known) this.#hands.push(held);
      const label = `${this.art.nameOf(piece)} in hand`;
      const input = h("input", { type: "number", min: 0, max: MOST_IN_HAND, value: held.count, "aria-label": label });
      input.addEventListener("input", () => ((held.count = Math.round(+input.value)), this.#changed()));
      return h("label", {}, this.art.picture(piece), input);
    });
    fill(this.#handFields, fields);
  }

  /** @param {Draft} draft */
  async restore(draft) {
    this.#take(draft);
    await this.#changed();
    if (draft.typed === undefined) return;
    [this.#text.value, this.#isTyped] = [draft.typed, true];
    await this.load(draft.typed);
  }

  /** @param {Draft} draft */
  #take({ base, pieces, hands, turn }) {
    [this.#base, this.#pieces, this.#hands, this.turn.value] = [base, pieces, hands, `${turn}`];
    this.board.showPieces(pieces);
    this.#showHands();
  }

  /** Notes a change, so that it can be undone. */
  #record() {
    this.#history.push(
      structuredClone({ base: this.#base, pieces: this.#pieces, hands: this.#hands, turn: +this.turn.value }),
    );
    this.undo.disabled = this.#history.length < 2;
    this.#isTyped = false;
    this.#remember();
  }

  /** Keeps the draft for a reload, and for the way back. */
  #remember() {
    const draft = { ...this.#history[this.#history.length - 1], typed: this.#isTyped ? this.#text.value : undefined };
    leave(this.art.game.name, { editor: location.hash, draft });
  }

  /** @param {string} text */
  load(text) {
    return this.#verify(async (isWanted) => {
      const { pieces, hands, army, fen } = await this.referee.stateOfText(text);
      if (!isWanted()) return fen;
      this.#take({ base: fen, pieces, hands, turn: army });
      this.#record();
      return fen;
    });
  }

  #changed() {
    this.board.showPieces(this.#pieces);
    this.#text.value = "";
    this.#record();
    return this.#verify(() => this.referee.arrange(+this.turn.value, this.#pieces, this.#hands, this.#base));
  }

  /**
   * Shows what the engine says of a position, unless it has been asked about a later one.
   * @param {(isWanted: () => boolean) => Promise<string>} find Gives its FEN.
   */
  #verify(find) {
    const check = ++this.#check;
    const isWanted = () => check === this.#check && !this.referee.session.life.aborted;
    const look = async () => {
      const place = { fen: await find(isWanted), moves: [] };
      const [doubts, { result }] = await Promise.all([this.referee.doubts(place), this.referee.state(place)]);
      if (isWanted()) this.#accept(place.fen, "", [doubts, result && `The game is over: ${result.text}`].join(" "));
    };
    return (this.#pending = look().catch((cause) => {
      if (isWanted()) this.#accept(undefined, messageOf(cause).replace(/^Bad FEN: /, "Not a position: "), "");
    }));
  }

  /**
   * @param {string | undefined} fen
   * @param {string} fault
   * @param {string} doubts
   */
  #accept(fen, fault, doubts) {
    this.#fen = fen;
    [this.#error.textContent, this.#doubts.textContent] = [fault, doubts.trim()];
    for (const exit of this.exits) exit.disabled = !fen;
    if (!fen) return;
    this.#text.value = fen;
    rename(addressOf("editor", this.art.game.name, { fen }));
    this.#remember();
  }
}

/** @type {import("../lib/address.js").View} */
export async function editor({ name, query }, life) {
  const referee = await Referee.of(name, life);
  const [start, state] = await Promise.all([null, query.get("fen")].map((fen) => referee.state({ fen, moves: [] })));
  const view = new Editor(referee, await Art.of(referee.game), start);
  if (life.aborted) return view.element;
  heading(referee.game.title, "Edit", view.tabs());
  const { editor: address, draft } = leftIn(referee.game.name);
  await (draft && address === location.hash ? view.restore(draft) : view.load(state.fen));
  return view.element;
}
