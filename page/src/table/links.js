// Links that carry a game's moves, and with them its definition if it is not listed.

import { addressOf } from "../lib/address.js";
import { savedGames } from "../model/storage.js";
import { Tree } from "../model/tree.js";

/** A link comes from a stranger, and each of its moves is a question to the engine. */
const MOST_PLIES = 2000;

/** @param {URLSearchParams} query */
export function movesOfLink(query) {
  const moves = (query.get("moves") ?? "").split(/\s+/).filter(Boolean);
  if (moves.length > MOST_PLIES) throw new Error(`a link has at most ${MOST_PLIES} moves`);
  return moves;
}

/**
 * @param {import("./table.js").Table} table
 * @param {import("../model/tree.js").TreeNode} node
 * @param {"analysis" | "by-link"} view
 */
export function linkTo({ game, tree }, node, view) {
  const { fen, moves } = tree.placeOf(node);
  if (moves.length > MOST_PLIES) return `A link has at most ${MOST_PLIES} moves: send the PGN.`;
  const address = addressOf(view, game.name, { fen: fen === game.start ? "" : fen, moves: moves.join(" ") });
  return new URL(address, location.href).href;
}

/**
 * The stored game by link that these moves go on from, so that it isn't listed anew at each turn.
 * @param {string} game
 * @param {string | null} fen
 * @param {string[]} moves
 */
export function gameLeadingTo(game, fen, moves) {
  return savedGames().find((saved) => {
    if (!saved.isByLink || saved.game !== game || saved.fen !== fen) return false;
    const { tree, nodes } = Tree.restored(saved.fen, saved.nodes);
    const played = tree.pathTo(nodes[saved.head] ?? tree.root);
    return played.length > 0 && played.every((node, ply) => node.text === moves[ply]);
  });
}
