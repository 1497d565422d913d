// How each kind of piece moves, and where the zones are.

import { Board } from "../board/board.js";
import { capitalised, h, s } from "../lib/dom.js";

/** @import { Art } from "../board/art.js" */
/** @import { Mark } from "../board/board.js" */

/**
 * @param {Art} art
 * @param {number} kind
 */
function figure(art, kind) {
  const { name, symbol, diagram } = art.game.kinds[kind];
  const piece = { seat: 0, kind };
  const caption = h("figcaption", {}, art.picture(piece), h("b", {}, capitalised(name)), h("code", {}, symbol));
  if (!diagram) return h("figure", { class: "plain" }, caption);
  const { from, quiet, captures } = diagram;
  const board = new Board(art, { bottom: 0, isBare: true });
  board.showPieces([{ ...piece, cell: from }]);
  /** @type {Mark[]} */
  const marks = quiet.map((cell) => ({ cell, style: "quiet-reach" }));
  for (const cell of captures) marks.push({ cell, style: "capture-reach" });
  board.mark("position", marks);
  const list = (/** @type {string[]} */ cells) => cells.join(", ") || "no cell";
  board.element.role = "img";
  board.element.ariaLabel = `From ${from}, the ${name} moves to ${list(quiet)}, and captures on ${list(captures)}`;
  return h("figure", {}, caption, board.element);
}

/**
 * @param {Art} art
 * @param {{ name: string, cells: string[] }} zone
 */
function zoneFigure(art, { name, cells }) {
  const board = new Board(art, { bottom: 0, isBare: true });
  board.mark(
    "position",
    cells.map((cell) => ({ cell, style: "zone" })),
  );
  Object.assign(board.element, { role: "img", ariaLabel: `${capitalised(name)}: ${cells.join(", ")}` });
  return h("figure", {}, h("figcaption", {}, h("b", {}, capitalised(name))), board.element);
}

/**
 * @param {string} style
 * @param {number} r
 * @param {string} text
 */
function key(style, r, text) {
  const shape = s("g", { class: `mark ${style}` }, s("circle", { cx: 50, cy: 50, r }));
  return h("span", {}, s("svg", { class: "picture", viewBox: "10 10 80 80", "aria-hidden": "true" }, shape), text);
}

/** @param {Art} art */
export function diagrams(art) {
  const { kinds, seats, zones } = art.game;
  const legend = [key("quiet-reach", 15, "moves there"), key("capture-reach", 29, "captures there")];
  const figures = kinds.map((_, kind) => figure(art, kind));
  const zoneFigures = zones.map((zone) => zoneFigure(art, zone));
  return h(
    "div",
    {},
    h("h2", {}, "The pieces"),
    kinds.some((kind) => kind.diagram) && h("p", { class: "legend" }, "With nothing in its way:", legend),
    h("div", { class: "diagrams" }, figures),
    zones.length > 0 && [
      h("h2", {}, "The zones"),
      h("p", { class: "legend" }, `As ${seats[0].name} sees them:`),
      h("div", { class: "diagrams zones" }, zoneFigures),
    ],
  );
}
