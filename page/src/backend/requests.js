// What a back end offers besides the engine: the list of games, their pictures, and records.

import { h } from "../lib/dom.js";
import { backend, connection } from "./backend.js";

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string} title
 * @property {string | null} picture Its address, if it has one.
 * @property {string} family Its title.
 * @property {number} familyRank The best known have the lowest, and the user's own games 0.
 * @property {string[]} aliases
 * @property {string | null} original The name that its author gives it, if that is another.
 * @property {Record<string, string>} originalKinds His names for its pieces, by ours.
 * @property {string} summary
 * @property {number} seats
 * @property {number} sides The teams, and the seats that play alone.
 * @property {number} cells
 * @property {number} corners The most that a cell has.
 * @property {string[]} kinds
 */

/**
 * Asks something about a game.
 * @param {string} game
 * @param {string} question
 * @param {Blob | string} [body]
 */
export function request(game, question, body) {
  return backend.request(`games/${encodeURIComponent(game)}/${question}`, body, (reason) => connection.onLoss(reason));
}

/** @returns {Promise<Card[]>} */
export async function listGames() {
  return JSON.parse(await backend.request("games.json", undefined, (reason) => connection.onLoss(reason)));
}

/**
 * A random start, if the game is one that begins so.
 * @param {string} game
 * @returns {Promise<string | null>}
 */
export async function shuffledStart(game) {
  return JSON.parse(await request(game, "shuffled"));
}

/**
 * A game's start. The engine draws it if it has no address, or that is out of reach.
 * @param {string} game
 * @param {string | null | undefined} address
 */
export function pictureOf(game, address) {
  const image = h("img", { alt: "", loading: "lazy", decoding: "async" });
  const draw = async () => {
    const svg = await request(game, "board.svg").catch(() => undefined);
    if (svg) image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  };
  if (!address) return (draw(), image);
  image.addEventListener("error", draw, { once: true });
  return Object.assign(image, { src: address });
}
