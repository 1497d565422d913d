// Runs one search at a time, in a session of its own.

import { positionCommand } from "./referee.js";
import { readBreakdown, readLine } from "./replies.js";
import { Session } from "./session.js";

/** @import { Place } from "./referee.js" */
/** @import { Line } from "./replies.js" */

export const FULL_STRENGTH = 20;

export class Searcher {
  /** @type {Session | undefined} */
  #session;
  /** @type {Record<string, string | number>} What the session has been told. */
  #options = {};
  /** @type {Promise<unknown> | undefined} */
  #running;
  #ticket = 0;
  /** @type {Promise<unknown> | undefined} */
  #ready;

  /**
   * @param {string} game
   * @param {AbortSignal} life
   * @param {() => Record<string, number>} usualOptions
   */
  constructor(game, life, usualOptions) {
    this.game = game;
    this.life = life;
    this.usualOptions = usualOptions;
  }

  /** Starts the session, which may have to fetch the engine and its net, so that no clock runs meanwhile. */
  ready() {
    this.#session ??= new Session(this.life, "search");
    this.#ready ??= this.#session.ask(this.#changesTo({}));
    return this.#ready;
  }

  /** The commands that give the session these options, and the usual ones otherwise. @param {Record<string, number>} options */
  #changesTo(options) {
    const wanted = { UCI_Variant: this.game, ...this.usualOptions(), ...options };
    const changed = Object.entries(wanted).filter(([name, value]) => this.#options[name] !== value);
    this.#options = wanted;
    return changed.map(([name, value]) => `setoption name ${name} value ${value}`);
  }

  /** The evaluation, taken apart. It waits for any search to end. @param {Place} place */
  async evaluate(place) {
    await this.ready();
    return readBreakdown((await this.#session?.ask([positionCommand(place), "eval"])) ?? []);
  }

  /** Ends the search, which then reports nothing more. */
  stop() {
    this.#ticket++;
    if (this.#running) this.#session?.send(["stop"]);
  }

  /**
   * Takes the place of any other search. Gives nothing if it is stopped.
   * @param {Place} place
   * @param {string} limits
   * @param {{ options?: Record<string, number>, report?: (lines: Line[]) => void, listen?: (reply: string) => void }} [extras]
   * @returns {Promise<{ best: string | undefined, lines: Line[] } | undefined>}
   */
  async search(place, limits, { options, report, listen } = {}) {
    this.stop();
    const ticket = this.#ticket;
    await Promise.all([this.ready(), this.#running]);
    if (ticket !== this.#ticket || !this.#session) return undefined;

    const position = positionCommand(place);
    const commands = [...this.#changesTo(options ?? {}), position, `go ${limits}`];
    /** @type {Line[]} */
    const lines = [];
    const replies = this.#session.exchange(commands, "bestmove", (reply) => {
      if (ticket !== this.#ticket) return;
      listen?.(reply);
      const line = readLine(reply);
      if (!line) return;
      lines[line.rank - 1] = line;
      report?.(lines);
    });
    const end = () => (this.#running = undefined);
    this.#running = replies.then(end, end);
    const best = (await replies)[0].split(" ")[1];
    return ticket === this.#ticket ? { best: best === "(none)" ? undefined : best, lines } : undefined;
  }
}
