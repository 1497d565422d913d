// Moves as they are shown: throws as dice, claims in words, and the rest as the engine writes them.

import { claimOf } from "../engine/replies.js";
import { h, s } from "../lib/dom.js";

/** @import { Game } from "../engine/replies.js" */

/** The spots of each face, as places in a square of three by three. */
const FACES = ["", "4", "26", "246", "0268", "02468", "023568", "0234568"];
/** @type {Record<string, string>} */
const CLAIMS = { resign: "resigned", time: "ran out of time", forfeit: "forfeited" };
/** After a cell's name, if another follows. */
const BREAKS = /(?<=\d[-x,:]?)(?=[A-Z]?[a-wyz]\d)|(?<=\dx)(?=\w)/;

/** @param {string} face */
export function die(face) {
  const spots = [...(FACES[+face] ?? "")].map((at) => {
    return s("circle", { cx: 8 + 7 * (+at % 3), cy: 8 + 7 * Math.floor(+at / 3), r: 2.5 });
  });
  const shape = s("rect", { x: 1, y: 1, width: 28, height: 28, rx: 6 });
  const attributes = { class: "die", viewBox: "0 0 30 30", role: "img", "aria-label": `die ${face}` };
  return spots.length > 0 ? s("svg", attributes, shape, spots) : face;
}

/** @param {string} san */
const facesOf = (san) => /^@(\d+)$/.exec(san)?.[1].split("");

/**
 * @param {Game} game
 * @param {string} san
 */
export function moveWords(game, san) {
  const [claim, faces] = [claimOf(san), facesOf(san)];
  if (!claim) return faces ? `throw of ${faces.join(" and ")}` : san;
  const seat = game.seats.find(({ letter }) => letter === claim.seat);
  return seat ? `${seat.name} ${CLAIMS[claim.kind]}` : "Draw agreed";
}

/**
 * @param {Game} game
 * @param {string} san
 * @returns {import("../lib/dom.js").Child[]}
 */
export function moveText(game, san) {
  if (claimOf(san)) return [moveWords(game, san)];
  const unbroken = (/** @type {string} */ part, /** @type {number} */ index) => [index > 0 && h("wbr"), part];
  return facesOf(san)?.map(die) ?? san.split(BREAKS).flatMap(unbroken);
}
