// Finds or makes the game that an address names, and seats the user at it.

import { Art } from "../board/art.js";
import { Referee } from "../engine/referee.js";
import { addressOf, rename } from "../lib/address.js";
import { shuffledStart } from "../lib/server.js";
import { loadGame, loadUntouched, newGame } from "../model/storage.js";
import { upgrade } from "../model/upgrade.js";
import { usualMatch } from "./new-game.js";
import { Table } from "./table.js";

/** @type {import("../lib/address.js").View} */
export async function openTable({ view, name, query }, life) {
  const listed = view === "game" ? loadGame(name) : undefined;
  const stored = view === "game" ? (listed ?? loadUntouched(name)) : undefined;
  if (view === "game" && !stored) throw new Error("This browser has no such game. To pass one on, use Share.");
  const referee = await Referee.of(stored?.game ?? name, life);
  const { game } = referee;
  const typed = query.get("fen") ?? (view === "play" ? await shuffledStart(game.name) : null);
  const fen = typed ? (await referee.state({ fen: typed, moves: [] })).fen : null;
  const saved = stored ?? newGame(game.name, { fen, ...(view === "play" && usualMatch(game)) });
  upgrade(saved, game);
  saved.title = game.title;
  const mode = query.get("mode");
  if (stored && (mode === "analysis" || (mode === "play" && saved.match))) {
    if (mode === "play" && saved.mode !== mode) saved.shown = saved.head;
    saved.mode = mode;
    if (!life.aborted) rename(addressOf("game", saved.id));
  }
  const table = new Table(referee, await Art.of(game), saved, life);
  await table.open(view === "analysis" ? (query.get("moves") ?? "") : "", Boolean(listed));
  return table.element;
}
