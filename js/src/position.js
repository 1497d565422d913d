// A position of any game.

import init, * as wasm from "../wasm/search.js";
import { inside } from "./inside.js";
import { module } from "./module.js";
import { starts, textOf } from "./source.js";

/** @import { Game, MoveParts, Outcome, State } from "./data.js" */
/** @import { Recipe, Source } from "./source.js" */

await init({ module_or_path: module });

const startOf = starts(wasm.Position);

/** The names of the built-in games. @returns {string[]} */
export const games = () => wasm.games();

/** @type {[Source, wasm.Position] | undefined} What the next position is made of, in place of its arguments. */
let given;

/** A position of some game, with the moves that led to it. Moves are strings. */
export class Position {
  /** @type {wasm.Position} */
  #inner;
  /** @type {Source} */
  #source;
  /** @type {string[]} */
  #moves = [];
  /** @type {Game | undefined} */
  #game;

  static {
    /** @type {typeof inside} */
    const ways = {
      inner: (position) => position.#inner,
      recipe: (position) => {
        const root = position.root();
        const fen = root.fen();
        root.free();
        return { source: position.#source, fen, moves: position.moves };
      },
      adopt: (source, inner) => ((given = [source, inner]), new Position()),
    };
    Object.assign(inside, ways);
  }

  /**
   * @param {string} [game] A built-in game's name.
   * @param {string} [fen] Another position than its start, or the name of one of its set-ups.
   */
  constructor(game = "chess", fen = undefined) {
    /** @type {Source} */
    const source = ["start", textOf(game, "a game's name")];
    [this.#source, this.#inner] = given ?? [source, startOf(source)];
    given = undefined;
    if (fen !== undefined) this.setFen(fen);
  }

  /**
   * The game that the text of a definition file states.
   * @param {string} text
   * @param {string} [name]
   */
  static fromDefinition(text, name = "my-game") {
    return Position.#of(["fromDefinition", textOf(name, "a name"), textOf(text, "a definition")]);
  }

  /**
   * One variant in the text of a variants.ini.
   * @param {string} text
   * @param {string} name
   */
  static fromIni(text, name) {
    return Position.#of(["fromIni", textOf(name, "a name"), textOf(text, "a variants.ini")]);
  }

  /** @param {Source} source */
  static #of(source) {
    return inside.adopt(source, startOf(source));
  }

  /** Its board, seats and kinds of piece. @returns {Game} */
  get game() {
    return (this.#game ??= JSON.parse(this.#inner.game()));
  }

  /** The letter of the seat that chooses the next move, or throws the dice. */
  get turn() {
    return this.#inner.turn();
  }

  /** Those that have been played, in protocol text. */
  get moves() {
    return [...this.#moves];
  }

  /** In protocol text, and in an order that is the same on every machine. */
  legalMoves() {
    const moves = this.#inner.legalMoves();
    return moves ? moves.split(" ") : [];
  }

  /** @param {string} move In protocol text, or in the game's notation. */
  play(move) {
    this.#moves.push(this.#inner.play(textOf(move, "a move")));
  }

  /** Takes back the last move, if there is one, and gives it. */
  undo() {
    if (this.#moves.length > 0) this.#inner.undo();
    return this.#moves.pop();
  }

  fen() {
    return this.#inner.fen();
  }

  /** Sets up another position of the same game, and forgets the moves. @param {string} fen */
  setFen(fen) {
    const inner = this.#inner.withFen(textOf(fen, "a FEN"));
    this.#inner.free();
    [this.#inner, this.#moves] = [inner, []];
  }

  copy() {
    const copy = inside.adopt(this.#source, this.#inner.copy());
    [copy.#moves, copy.#game] = [this.moves, this.#game];
    return copy;
  }

  /** The position before the moves. */
  root() {
    const root = this.copy();
    while (root.undo());
    return root;
  }

  /** A legal move in the notation that the game's players use. @param {string} move */
  san(move) {
    return this.#inner.san(textOf(move, "a move"));
  }

  /**
   * @param {string} move
   * @returns {MoveParts}
   */
  parts(move) {
    return JSON.parse(this.#inner.parts(textOf(move, "a move")));
  }

  /** If the dice are due, a throw drawn by its odds, which is played as any other move is. */
  throw(random = Math.random) {
    return this.#inner.throw(random() * 2 ** 32);
  }

  /** What stands where. @returns {State} */
  state() {
    return JSON.parse(this.#inner.state());
  }

  /** How the game ended, if it has. @returns {Outcome | null} */
  outcome() {
    return JSON.parse(this.#inner.outcome());
  }

  isGameOver() {
    return this.outcome() !== null;
  }

  isCheck() {
    return this.#inner.isCheck();
  }

  /** The number of move sequences of so many plies. @param {number} depth */
  perft(depth) {
    if (!Number.isInteger(depth) || depth < 0) throw new RangeError(`a depth must be a whole number, not ${depth}`);
    return this.#inner.perft(Math.min(depth, 2 ** 32 - 1));
  }

  /** A picture, turned to a seat, with an arrow for each of some legal moves. @param {{ seat?: string, arrows?: string[] }} [view] */
  svg({ seat, arrows = [] } = {}) {
    const moves = arrows.map((move) => textOf(move, "a move"));
    return this.#inner.svg(seat === undefined ? seat : textOf(seat, "a seat"), moves);
  }

  toString() {
    return this.#inner.text();
  }

  /** Gives its memory back at once, which otherwise waits for the garbage collector and then for the event loop. */
  free() {
    this.#inner.free();
  }
}
