// Game records, read as people save them and written as PGN.

import * as wasm from "../wasm/search.js";
import { inside } from "./inside.js";
import { textOf } from "./source.js";

/** @import { AnyboardError } from "./data.js" */
/** @import { Position } from "./position.js" */
/** @import { Source } from "./source.js" */
/**
 * @typedef {{ is: "move", text: string, san?: string, army?: number, restart?: string } | { is: "comment", text: string }
 *   | { is: "glyph", number: number } | { is: "open" | "close" }} RecordPart A variation opens after the move that it replaces.
 *
 * @typedef {object} GameRecord
 * @property {string} fen Where it starts.
 * @property {Record<string, string>} tags
 * @property {RecordPart[]} parts In the order of its text.
 * @property {Position} end The position after the main line as it was read, with its moves.
 */

/**
 * @param {wasm.Record} record It is used up.
 * @param {(game: string) => Source} sourceOf
 * @returns {GameRecord}
 */
function plain(record, sourceOf) {
  const { game, fen, tags, parts } = JSON.parse(record.outline());
  const end = inside.adopt(sourceOf(game), record.start());
  for (const move of record.moves()) end.play(move);
  record.free();
  return { fen, tags: Object.fromEntries(tags), parts, end };
}

/** The record of a position's moves so far. @param {Position} position */
export function recordOf(position) {
  const root = position.root();
  const record = new wasm.Record(inside.inner(root), position.moves);
  root.free();
  return plain(record, () => inside.recipe(position).source);
}

/**
 * The games of a file, one at a time: PGN, PGN4, EPD, FENs, KIF, KI2 or CSA, plain or packed with gzip or zstd.
 * @param {string | Uint8Array} file
 * @param {object} [options]
 * @param {Position} [options.game] For records that name none.
 * @param {string} [options.encoding] If bytes are too few to tell it.
 * @param {(error: AnyboardError) => void} [options.onError] Takes a broken game's error, which is otherwise thrown.
 * @returns {Generator<GameRecord, void>}
 */
export function* readGames(file, { game, encoding, onError } = {}) {
  const bytes = file instanceof Uint8Array ? file : new TextEncoder().encode(textOf(file, "a file that is not bytes"));
  const label = bytes !== file ? "utf-8" : encoding && textOf(encoding, "an encoding");
  const reader = new wasm.Reader(bytes, game && inside.inner(game).copy(), label);
  /** @type {(name: string) => Source} */
  const sourceOf = (name) => (game?.game.name === name ? inside.recipe(game).source : ["start", name]);
  try {
    for (;;) {
      let record;
      try {
        record = reader.read();
      } catch (cause) {
        if (!onError || !(cause instanceof Error && "code" in cause)) throw cause;
        onError(/** @type {AnyboardError} */ (cause));
        continue;
      }
      if (!record) return;
      yield plain(record, sourceOf);
    }
  } finally {
    reader.free();
  }
}

/** A record as PGN. Its tags and parts may have been changed, and are checked. @param {GameRecord} record */
export function writeGame({ fen, tags, parts, end }) {
  const outline = JSON.stringify({ fen, tags: Object.entries(tags), players: [], parts });
  const record = wasm.Record.fromOutline(outline, inside.inner(end));
  const text = record.text();
  record.free();
  return text;
}
