// The ways from one view of a game to the others, each as it was left.

import { addressOf } from "../lib/address.js";
import { leftIn, loadGame, loadUntouched } from "../model/storage.js";

/**
 * The address of the game or the analysis that was left last, if there is one.
 * @param {string} game
 * @param {"play" | "analysis"} mode
 */
export function wayBack(game, mode) {
  const id = leftIn(game)[mode];
  return id && (loadGame(id) ?? loadUntouched(id)) ? addressOf("game", id, { mode }) : undefined;
}

/** The tabs of a view that has no game in progress. @param {string} game */
export function tabsOf(game) {
  return {
    Play: wayBack(game, "play") ?? addressOf("play", game),
    Analyse: wayBack(game, "analysis") ?? addressOf("analysis", game),
    Puzzles: addressOf("puzzles", game),
    Edit: leftIn(game).editor ?? addressOf("editor", game),
    Rules: addressOf("rules", game),
  };
}
