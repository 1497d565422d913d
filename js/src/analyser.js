// Search, in a worker.

import { module } from "./module.js";
import { readBytes, startWorker } from "./platform.js";
import { inside } from "./inside.js";

/** @import { Position } from "./position.js" */
/** @import { Report } from "./searcher.js" */
/** @import { Recipe } from "./source.js" */
/**
 * @typedef {object} Line A move, with the play that is expected to follow it. Scores are for the seat to move.
 * @property {string | null} bestmove Null if there is no legal move, or the dice are due.
 * @property {number} [cp] In hundredths of a pawn, unless there is a mate.
 * @property {number} [mate] In moves: negative if the mover is mated.
 * @property {number} depth
 * @property {string[]} pv
 * @property {string[]} san
 * @property {number[]} [seats] With three or more seats, each one's expected share of the win.
 *
 * @typedef {Line & { game: string, fen: string, nodes: number, nps: number, time: number, lines: Line[] }} Analysis
 *   The best line, and all that `multipv` asked for. `time` is in milliseconds.
 *
 * @typedef {object} SearchOptions With no limit and no signal, a search takes a second.
 * @property {number} [depth]
 * @property {number} [nodes]
 * @property {number} [movetime] In milliseconds.
 * @property {number} [mate] Ends on finding a mate in so many moves, or on proving that there is none.
 * @property {number} [multipv]
 * @property {string[]} [moves] The only ones to search.
 * @property {number} [level] From 0 to 20.
 * @property {(analysis: Analysis) => void} [onDepth]
 * @property {AbortSignal} [signal] Ends the search with its last whole depth. Before the first, it is rejected.
 */

const MOST_MEGABYTES = 2048;

/** @param {string} name */
const readNet = async (name) => [name, await readBytes(new URL(`../nets/${name}`, import.meta.url))];

/** A worker with a hash table. What it learns in one search helps the next in the same game. */
export class Analyser {
  /** @type {import("./platform.js").Thread | undefined} */
  #thread;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {(report: Report | Error) => void} */
  #listen = () => {};
  #closing = new AbortController();
  #hash;

  /** @param {{ hash?: number }} [options] The size of the table, in megabytes. */
  constructor({ hash = 16 } = {}) {
    if (!Number.isInteger(hash) || hash < 1 || hash >= MOST_MEGABYTES) {
      throw new RangeError(`hash must be from 1 to ${MOST_MEGABYTES - 1}, not ${hash}`);
    }
    this.#hash = hash;
  }

  /**
   * Searches the position as it is now, once all earlier searches have ended.
   * @param {Position} position
   * @param {SearchOptions} [options]
   * @returns {Promise<Analysis>}
   */
  async analyse(position, { onDepth, signal, movetime, ...limits } = {}) {
    const isLimited = [limits.depth, limits.nodes, limits.mate, signal].some((limit) => limit !== undefined);
    const time = movetime === undefined ? (isLimited ? undefined : 1) : movetime / 1000;
    // JSON would make null of these, which is no limit at all.
    const request = JSON.stringify({ ...limits, time }, (_, it) =>
      typeof it === "number" && !isFinite(it) ? `${it}` : it,
    );
    const stop = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    const recipe = inside.recipe(position);
    const search = this.#last.then(() => this.#search(recipe, request, stop, onDepth));
    this.#last = search.catch(() => {});
    return search;
  }

  /**
   * @param {Recipe} recipe
   * @param {string} request
   * @param {AbortSignal} stop
   * @param {SearchOptions["onDepth"]} onDepth
   * @returns {Promise<Analysis>}
   */
  async #search(recipe, request, stop, onDepth) {
    stop.throwIfAborted();
    const thread = (this.#thread ??= this.#start());
    const done = new AbortController();
    /** @type {Analysis | undefined} */
    let latest;
    thread.keepAlive(true);
    thread.post({ recipe, request });
    /** @type {Promise<Analysis>} */
    const search = new Promise((resolve, reject) => {
      // A worker hears nothing while it searches, so only its end can stop it.
      const fail = (/** @type {unknown} */ cause) => done.signal.aborted || (this.#end(), reject(cause));
      const halt = () => (latest ? (this.#end(), resolve(latest)) : fail(stop.reason));
      stop.addEventListener("abort", halt, { signal: done.signal });
      /** @param {Report | Error} report */
      const hear = async (report) => {
        if (report instanceof Error) throw report;
        if ("error" in report) throw Object.assign(new Error(report.error.message), { code: report.error.code });
        if ("needs" in report) return thread.post({ nets: await Promise.all(report.needs.map(readNet)) });
        if ("result" in report) return resolve(JSON.parse(report.result));
        latest = JSON.parse(report.progress);
        onDepth?.(/** @type {Analysis} */ (latest));
      };
      this.#listen = (report) => hear(report).catch(fail);
    });
    return search.finally(() => (done.abort(), thread.keepAlive(false)));
  }

  #start() {
    /** @param {Report | Error} report */
    const listen = (report) => thread === this.#thread && this.#listen(report);
    const thread = startWorker(listen);
    thread.listen(listen);
    thread.post({ module, hash: this.#hash });
    return thread;
  }

  #end() {
    this.#thread?.end();
    this.#thread = undefined;
  }

  /** Ends its searches and its worker. It may be used again, with an empty table. */
  close() {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#end();
  }
}
