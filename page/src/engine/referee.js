// Asks the engine all that has to do with the rules. The page knows none.

import { isPacked } from "../lib/packed.js";
import { readCaps, readGame, readOutcomes, readState } from "./replies.js";
import { Session } from "./session.js";

/** @import { Game, Held, PlacedPiece } from "./replies.js" */
/** @typedef {{ fen: string | null, moves: string[] }} Place A position, by the way that leads to it. */

const MOST_LINE_BYTES = 1 << 20;
const MOST_FEN_LINES = 40;

/** @param {Place} place */
export function positionCommand({ fen, moves }) {
  const command = `position ${fen ? `fen ${fen}` : "startpos"} moves ${moves.join(" ")}`;
  if (new Blob([command]).size > MOST_LINE_BYTES) throw new Error("a position may take at most 1 MiB of text");
  return command;
}

export class Referee {
  /**
   * @param {string} name
   * @param {AbortSignal} life
   */
  static async of(name, life) {
    return Referee.over(new Session(life), name);
  }

  /**
   * @param {Session} session
   * @param {string} name
   */
  static async over(session, name) {
    const options = [`setoption name UCI_Variant value ${name}`, "setoption name Hash value 1"];
    const lines = await session.ask(["uci", ...options, "describe"]).catch((cause) => {
      throw new Error(cause.message.replace(/; the game is still .*/s, ""));
    });
    const game = readGame(lines);
    return new Referee(session, isPacked(name) ? { ...game, name } : game, readCaps(lines));
  }

  /**
   * @param {Session} session
   * @param {Game} game
   * @param {Record<string, number>} caps
   */
  constructor(session, game, caps) {
    this.session = session;
    this.game = game;
    this.caps = caps;
  }

  /**
   * @param {Place} place
   * @param {string} [move] In either notation. The state then has this choice alone.
   */
  async state(place, move = "") {
    const questions = ["pieces", "status", "result", "odds", `choices ${move}`, ...(move ? [] : ["routes"])];
    return readState(this.game, await this.session.ask([positionCommand(place), ...questions]));
  }

  /**
   * Reads a FEN as people paste it. Where it has been wrapped, a break may or may not stand for a space.
   * @param {string} text
   */
  async stateOfText(text) {
    const lines = text.trim().split(/\s*\n\s*/, MOST_FEN_LINES + 1);
    /** @type {unknown[]} */
    const causes = [];
    if (lines.length > MOST_FEN_LINES) throw new Error(`a FEN may be wrapped over at most ${MOST_FEN_LINES} lines`);
    if (!lines[0]) throw new Error("the FEN is empty");
    for (let joined = 1; joined <= lines.length; joined++) {
      const fen = [lines.slice(0, joined).join(""), ...lines.slice(joined)].join(" ");
      const state = await this.state({ fen, moves: [] }).catch((cause) => void causes.push(cause));
      if (state) return state;
    }
    // The board's field has no space, so the reading that gets past it knows best what is wrong.
    throw causes[
      Math.max(
        0,
        lines.findIndex((line) => line.includes(" ")),
      )
    ];
  }

  /** @param {Place} place */
  async outcomes(place) {
    return readOutcomes(this.game, await this.session.ask([positionCommand(place), "outcomes"]));
  }

  /** The text of a reply of one line. @param {string[]} commands */
  async #text(...commands) {
    const replies = await this.session.ask(commands);
    return replies[replies.length - 2].replace(/^\S+ ?/, "");
  }

  /** What is legal in a position, but unlikely to be meant. @param {Place} place */
  doubts(place) {
    return this.#text(positionCommand(place), "doubts");
  }

  /**
   * @param {Place} place
   * @param {string[][]} lines
   */
  async san(place, lines) {
    const replies = await this.session.ask([positionCommand(place), ...lines.map((it) => `san ${it.join(" ")}`)]);
    return replies.slice(-1 - lines.length, -1).map((reply) => reply.split(" ").slice(1));
  }

  /**
   * @param {Place} place
   * @param {string} move
   */
  explain(place, move) {
    return this.#text(positionCommand(place), `explain ${move}`);
  }

  /**
   * The text of the position that has these pieces.
   * @param {number} turn
   * @param {PlacedPiece[]} pieces
   * @param {Held[]} hands
   * @param {string | null} base The position whose other fields stay.
   */
  async arrange(turn, pieces, hands, base) {
    const { seats, kinds } = this.game;
    /** @param {PlacedPiece | Held} it */
    const who = (it) => `${seats[it.seat].letter} ${kinds[it.kind].symbol}`;
    const placed = pieces.map((piece) => {
      const number = piece.number === undefined ? "" : ` number ${piece.number}`;
      return `piece ${piece.cell} ${who(piece)}${piece.isInactive ? " inactive" : ""}${number}`;
    });
    const held = hands.filter((it) => it.count > 0).map((it) => `hand ${who(it)} ${it.count}`);
    const command = [base ? "rearrange" : "arrange", seats[turn].letter, ...placed, ...held].join(" ");
    return this.#text(positionCommand({ fen: base, moves: [] }), command);
  }
}
