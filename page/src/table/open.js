// Finds or makes the game that an address names, and seats the user at it.

import { shuffledStart } from "../backend/requests.js";
import { Art } from "../board/art.js";
import { Referee } from "../engine/referee.js";
import { addressOf, rename } from "../lib/address.js";
import { loadGame, loadUntouched, newGame } from "../model/storage.js";
import { upgrade } from "../model/upgrade.js";
import { gameLeadingTo, movesOfLink } from "./links.js";
import { matchByLink, usualMatch } from "./new-game.js";
import { Table } from "./table.js";

/** @type {import("../lib/address.js").View} */
export async function openTable({ view, name, query }, life) {
  const listed = view === "game" ? loadGame(name) : undefined;
  const stored = view === "game" ? (listed ?? loadUntouched(name)) : undefined;
  if (view === "game" && !stored) throw new Error("This browser has no such game. To pass one on, use Share.");
  const moves = view === "analysis" || view === "by-link" ? movesOfLink(query) : [];
  const referee = await Referee.of(stored?.game ?? name, life);
  const { game } = referee;
  const isFresh = view === "play" || (view === "by-link" && moves.length === 0);
  const typed = query.get("fen") ?? (isFresh ? await shuffledStart(game.name) : null);
  const fen = typed ? (await referee.state({ fen: typed, moves: [] })).fen : null;
  const continued = view === "by-link" ? gameLeadingTo(game.name, fen, moves) : undefined;
  const terms = view === "play" ? usualMatch(game) : view === "by-link" ? matchByLink(game) : {};
  const saved = stored ?? continued ?? newGame(game.name, { fen, ...terms });
  if (continued) saved.mode = "play";
  upgrade(saved, game);
  saved.title = game.title;
  const mode = query.get("mode");
  if (stored && (mode === "analysis" || (mode === "play" && saved.match))) {
    if (mode === "play" && saved.mode !== mode) saved.shown = saved.head;
    saved.mode = mode;
    if (!life.aborted) rename(addressOf("game", saved.id));
  }
  const solution = view === "puzzles" ? { moves: movesOfLink(query), mate: Number(query.get("mate")) } : undefined;
  if (solution) await referee.san({ fen, moves: [] }, [solution.moves]);
  const table = new Table(referee, await Art.of(game), saved, life, solution);
  if (!stored) await table.follow(moves);
  if (view === "by-link") {
    table.tree.promote((table.head = table.node));
    table.turnTo((await table.stateOf(table.head)).player);
  }
  await table.open(Boolean(listed));
  if (continued && !life.aborted) table.changed();
  return table.element;
}
