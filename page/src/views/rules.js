// A game's rules, with a diagram of how each kind of piece moves.

import { Art } from "../board/art.js";
import { Board } from "../board/board.js";
import { Referee } from "../engine/referee.js";
import { addressOf } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { isPacked } from "../lib/packed.js";
import { heading } from "../lib/widgets.js";
import { tabsOf } from "../table/tabs.js";
import { diagrams } from "./diagrams.js";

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
    h("a", { class: "button", href: addressOf("by-link", game.name) }, "Play by link"),
    isPacked(game.name) && h("a", { class: "button", href: addressOf("workshop", game.name) }, "Change the rules"),
  );
  return h(
    "div",
    { class: "rules" },
    art.sheet,
    h("section", { class: "overview" }, board.element, text),
    diagrams(art),
  );
}
