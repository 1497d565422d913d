// All the games, with a search box, and the user's own unfinished ones.

import { listGames, pictureOf } from "../backend/requests.js";
import { addressOf, rename } from "../lib/address.js";
import { byId, capitalised, fill, h } from "../lib/dom.js";
import { shortName } from "../lib/packed.js";
import { button, confirm, iconButton } from "../lib/widgets.js";
import { deleteGame, savedGames } from "../model/storage.js";
import { occasionOf, playersOf, resultOf } from "../table/about.js";

/** @import { Card } from "../backend/requests.js" */

const RECENT_GAMES = 4;
const OPENING_PLIES = 8;
/** Games that show the range of boards. They stand on their own shelves too. */
const SAMPLER = [
  ...["chess", "xiangqi", "shogi", "glinski", "space-radial61", "space-triangle64"],
  ...["three-player", "4pc-ffa", "space-hex127-6p", "astronomical"],
];

/** @param {Card} card */
const tiling = ({ corners }) => ({ 3: "triangles", 4: "squares", 6: "hexagons" })[corners] ?? "rings";

/** All that a search looks at. @param {Card} card */
function wordsOf(card) {
  const seats = ["two", "three", "four", "five", "six", "seven"][card.seats - 2];
  const shape = { hexagons: "hexagonal", triangles: "triangular", rings: "radial round" }[tiling(card)];
  const style = card.sides > 2 ? "free-for-all ffa" : card.seats > 2 ? "teams" : "";
  const words = [card.name, card.title, card.summary, card.family, ...card.aliases, tiling(card), shape, seats, style];
  words.push(`${card.seats} seats players`);
  return plain([...words, ...card.kinds, ...Object.values(card.originalKinds)].join(" "));
}

/** In lower case, and without accents or hyphens. @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("-", " ").toLowerCase();

/** @param {Card} card */
function cardElement(card) {
  const { name, title, summary, seats, cells, original } = card;
  const heading = h("h3", {}, title, original && [" ", h("small", { lang: "ru" }, original)]);
  const picture = pictureOf(name, card.picture);
  /** @param {string} view @param {string} label */
  const link = (view, label) => h("a", { href: addressOf(view, name), "aria-label": `${label}: ${title}` }, label);
  return h(
    "article",
    { class: "card", "data-game": name },
    h("a", { href: addressOf("play", name) }, picture, heading, h("p", {}, summary)),
    h(
      "footer",
      {},
      h("span", {}, `${seats} seats · ${cells} cells`),
      link("rules", "Rules"),
      link("analysis", "Analyse"),
    ),
  );
}

/** The pieces of some games, by their author's names. @param {Card[]} cards */
function glossary(cards) {
  const names = new Map(cards.flatMap((card) => Object.entries(card.originalKinds)));
  const entries = [...names].map(([ours, his]) => h("li", {}, h("span", { lang: "ru" }, his), ` ${ours}`));
  return names.size > 0 && h("ul", { class: "glossary", "aria-label": "The author's names for the pieces" }, entries);
}

/** The first moves of a game's main line, or else its position. @param {import("../model/storage.js").Saved} saved */
function openingOf({ nodes, fen }) {
  const moves = [];
  for (let at = 0; (at = nodes.findIndex((node) => node.parent === at && !node.deleted)) > 0;) {
    if (moves.length === OPENING_PLIES) return `${moves.join(" ")} …`;
    if (!/^@|^\w{4,}:[a-z]/.test(nodes[at].san)) moves.push(nodes[at].san);
  }
  return moves.join(" ") || fen;
}

/**
 * @param {HTMLElement} section
 * @param {Card[]} cards
 * @param {number} most
 */
function showSaved(section, cards, most) {
  const games = savedGames();
  const rows = games.slice(0, most).map((saved) => {
    const when = new Date(saved.updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const state = !saved.match ? "Analysis" : saved.match.result ? "Finished" : "In play";
    const card = cards.find(({ name }) => name === saved.game);
    const game = saved.title ?? card?.title ?? capitalised(saved.game);
    const occasion = [resultOf(saved), !saved.match && occasionOf(saved)].filter(Boolean).join(" · ");
    const lines = [playersOf(saved), occasion, openingOf(saved), when].filter(Boolean);
    const facts = [h("b", {}, `${game} · ${state}`), ...lines.map((line) => h("span", {}, line))];
    const title = lines.join("\n");
    const picture = pictureOf(saved.game, card?.picture);
    const remove = () =>
      confirm("Delete this game?", "Delete", () => (deleteGame(saved.id), showSaved(section, cards, most)));
    const link = h("a", { href: addressOf("game", saved.id), title }, picture, h("div", {}, facts));
    return h("li", {}, link, iconButton("cross", `Delete ${shortName(saved.game)} of ${when}`, remove));
  });
  const more = games.length > most && button(`All ${games.length}`, () => showSaved(section, cards, Infinity));
  fill(section, games.length > 0 ? [h("h2", {}, "Carry on", more), h("ul", { class: "saved" }, rows)] : []);
  return section;
}

/** @type {import("../lib/address.js").View} */
export async function gallery({ query }, life) {
  const cards = await listGames();
  if (life.aborted) return h("div");
  const rank = (/** @type {Card} */ card) =>
    Number(!card.family.toLowerCase().startsWith(card.name.replace(/[0-9]+$/, "")));
  /** @param {Card} a @param {Card} b */
  const order = (a, b) =>
    a.familyRank - b.familyRank ||
    a.seats - b.seats ||
    rank(a) - rank(b) ||
    a.title.localeCompare(b.title, "en", { numeric: true });
  const entries = cards.sort(order).map((card) => ({ card, element: cardElement(card) }));
  const shelves = [...new Set(cards.map((card) => card.family))].map((title) => {
    const own = entries.filter(({ card }) => card.family === title).map(({ element }) => element);
    const family = cards.filter((card) => card.family === title);
    return { own, element: h("section", {}, h("h2", {}, title), glossary(family), h("div", { class: "cards" }, own)) };
  });
  const saved = showSaved(h("section"), cards, RECENT_GAMES);
  const samples = SAMPLER.flatMap((name) => cards.filter((card) => card.name === name)).map(cardElement);
  const invent = h("a", { class: "button", href: addressOf("workshop", "") }, "Invent a game");
  const sampler = h("section", {}, h("h2", {}, "A first look", invent), h("div", { class: "cards" }, samples));
  const nothing = h("p", { class: "nothing", role: "status" });
  const label = `Search ${cards.length} games`;
  const search = h("input", { type: "search", "aria-label": label, placeholder: `${label}: hexagon, three, dice…` });
  const filter = () => {
    const terms = plain(search.value).split(/\s+/).filter(Boolean);
    for (const { card, element } of entries) element.hidden = !terms.every((term) => wordsOf(card).includes(term));
    for (const { own, element } of shelves) element.hidden = own.every((it) => it.hidden);
    for (const part of [saved, sampler, ...samples]) part.hidden = terms.length > 0;
    nothing.textContent = shelves.every(({ element }) => element.hidden) ? `No game matches “${search.value}”.` : "";
  };
  search.value = query.get("search") ?? "";
  search.addEventListener(
    "input",
    () => (filter(), rename(addressOf("", "", { search: search.value }).replace("//", "/"))),
  );
  search.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") document.querySelector(".card:not([hidden])")?.querySelector("a")?.click();
  });
  filter();
  document.title = "anyboard";
  fill(byId("heading"), [search]);
  const sections = shelves.map(({ element }) => element);
  const own = sections.splice(0, Number(cards[0].familyRank === 0));
  return h("div", { class: "gallery" }, h("h1", { class: "unseen" }, "Games"), saved, own, sampler, sections, nothing);
}
