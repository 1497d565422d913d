// A game's rules, with a diagram of how each kind of piece moves.

import { Art } from "../board/art.js";
import { Board } from "../board/board.js";
import { Referee } from "../engine/referee.js";
import { capitalised, h, s } from "../lib/dom.js";
import { heading } from "../lib/widgets.js";
import { tabsOf } from "../table/tabs.js";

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

/** @type {import("../lib/address.js").View} */
export async function rules({ name }, life) {
  const referee = await Referee.of(name, life);
  const { game } = referee;
  const [art, start] = await Promise.all([Art.of(game), referee.state({ fen: null, moves: [] })]);
  if (life.aborted) return h("div");
  const tabs = tabsOf(game.name);
  heading(game.title, "Rules", tabs);
  const board = new Board(art, { bottom: 0 });
  board.showPieces(start.pieces);
  Object.assign(board.element, { role: "img", ariaLabel: "The start of the game" });
  const seats = game.seats.map((seat, index) => {
    const partners = game.seats.filter((other) => other !== seat && other.team === seat.team).map((it) => it.name);
    return h("li", {}, art.emblem(index), seat.name, partners.length > 0 && h("small", {}, `with ${partners}`));
  });
  const text = h(
    "div",
    { class: "prose" },
    h("p", { class: "lead" }, game.summary),
    h("ol", { class: "order", "aria-label": "The order of play" }, seats),
    game.rules.map((paragraph) => h("p", {}, paragraph)),
    h("a", { class: "button primary", href: tabs.Play }, "Play"),
  );
  const legend = [key("quiet-reach", 15, "moves there"), key("capture-reach", 29, "captures there")];
  const figures = game.kinds.map((_, kind) => figure(art, kind));
  return h(
    "div",
    { class: "rules" },
    art.sheet,
    h("section", { class: "overview" }, board.element, text),
    h("h2", {}, "The pieces"),
    game.kinds.some((kind) => kind.diagram) && h("p", { class: "legend" }, "With nothing in its way:", legend),
    h("div", { class: "diagrams" }, figures),
    game.zones.length > 0 && [
      h("h2", {}, "The zones"),
      h("p", { class: "legend" }, `As ${game.seats[0].name} sees them:`),
      h(
        "div",
        { class: "diagrams zones" },
        game.zones.map((zone) => zoneFigure(art, zone)),
      ),
    ],
  );
}
