// One engine session.

import { backend, connection } from "../backend/backend.js";

const ERROR = "info string error ";

export class Session {
  /** @type {((line: string) => boolean)[]} Each takes lines until it says that it has had its last. */
  #readers = [];
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {AbortSignal} life
   * @param {"rules" | "search"} [purpose]
   */
  constructor(life, purpose = "rules") {
    this.life = life;
    /** @param {string} lines */
    const listen = (lines) => {
      for (const line of lines.split("\n")) {
        if (!life.aborted && this.#readers[0]?.(line)) this.#readers.shift();
      }
    };
    this.channel = backend.connect(purpose, listen, (reason) => life.aborted || connection.onLoss(reason));
    if (life.aborted) this.channel.close();
    else life.addEventListener("abort", () => this.channel.close());
  }

  /** @param {string[]} commands Text from a user can't add a command, since each is kept to one line. */
  send(commands) {
    if (!this.life.aborted) this.channel.send(commands.map((it) => it.replace(/[\r\n]/g, " ")).join("\n"));
  }

  /**
   * Sends commands and gathers the replies, up to the one that starts with `last`. Fails if one is an error.
   * @param {string[]} commands
   * @param {string} last
   * @param {(line: string) => void} [listen] Gets the replies instead, as they come.
   * @returns {Promise<string[]>}
   */
  exchange(commands, last, listen) {
    return new Promise((resolve, reject) => {
      /** @type {string[]} */
      const lines = [];
      this.#readers.push((line) => {
        const isLast = line.startsWith(last);
        if (listen && !isLast && !line.startsWith(ERROR)) listen(line);
        else lines.push(line);
        const error = isLast && lines.find((it) => it.startsWith(ERROR));
        if (error) reject(new Error(error.slice(ERROR.length)));
        else if (isLast) resolve(lines);
        return isLast;
      });
      this.send(commands);
    });
  }

  /** Asks when all earlier questions have their answers, so that none piles up in the engine. @param {string[]} commands */
  ask(commands) {
    const answer = this.#last.then(() => this.exchange([...commands, "isready"], "readyok"));
    this.#last = answer.catch(() => {});
    return answer;
  }
}
