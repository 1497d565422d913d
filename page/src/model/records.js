// Games to and from records. The engine reads and writes the text.

import { request } from "../backend/requests.js";
import { claimOf } from "../engine/replies.js";
import { isMark, markOf } from "./glyphs.js";
import { newGame, tagOf } from "./storage.js";
import { Tree } from "./tree.js";

/** @import { Saved } from "./storage.js" */
/** @import { Facts, TreeNode } from "./tree.js" */
/**
 * @typedef {({ is: "move" } & Facts) | { is: "comment", text: string } | { is: "glyph", number: number }
 *   | { is: "open" | "close" }} Part
 * @typedef {{ fen: string, tags: [string, string][], players: string[], parts: Part[] }} Outline
 */

const MOST_MEBIBYTES = 16;
/** Opens what a review says of a move, to tell it from the author's words. */
export const REVIEWER = "anyboard:";

/**
 * @param {string} game For records that name none.
 * @param {Blob} file
 * @param {number} number
 */
async function read(game, file, number) {
  if (file.size > MOST_MEBIBYTES << 20) throw new Error(`the page reads files of at most ${MOST_MEBIBYTES} MiB`);
  const answer = JSON.parse(await request(game, `read/${number}`, file));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * @param {string} game
 * @param {Blob} file
 * @returns {Promise<{ games: { title?: string, error?: string }[], isCut: boolean }>}
 */
export function listRecords(game, file) {
  return read(game, file, 0);
}

/**
 * @param {string} usualGame
 * @param {Blob} file
 * @param {number} number From 1.
 */
export async function importRecord(usualGame, file, number) {
  /** @type {Outline & { game: string }} */
  const record = await read(usualGame, file, number);
  const tree = new Tree(record.fen);
  /** @type {TreeNode[]} */
  const branches = [];
  let [node, isOpening] = [tree.root, false];
  /** @type {string | undefined} */
  let preface;
  /** @param {string | undefined} old @param {string} text */
  const joined = (old, text) => (old ? `${old} ${text}` : text);
  for (const part of record.parts) {
    if (part.is === "move") {
      const { text, san, army, restart } = part;
      node = tree.append(node, { text, san, army, restart, preface });
      [preface, isOpening] = [undefined, false];
    } else if (part.is === "comment") {
      if (isOpening) preface = joined(preface, part.text);
      else node.comment = joined(node.comment, part.text);
    } else if (part.is === "glyph") {
      if (!isOpening) node.glyphs = [...(node.glyphs ?? []), part.number];
    } else if (part.is === "open") {
      branches.push(node);
      [node, isOpening] = [node.parent ?? node, true];
    } else {
      [node, isOpening] = [branches.pop() ?? node, false];
    }
  }
  const { nodes, numbers } = tree.stored();
  const head = tagOf(record, "Result") ? numbers.get(tree.endOf(tree.root)) : 0;
  return newGame(record.game, { fen: record.fen, tags: record.tags, players: record.players, nodes, head });
}

/**
 * @param {Saved} saved
 * @param {Tree} tree
 * @param {string} start The position at the tree's root.
 */
export async function exportRecord(saved, tree, start) {
  // A game that ended before its first move has none that a variation could replace.
  if (tree.head.parent === tree.root && claimOf(tree.head.text) && tree.root.children.length > 1) {
    ({ tree } = Tree.restored(saved.fen, tree.stored().nodes));
    tree.remove(tree.root.children[0]);
  }
  /** @type {Part[]} */
  const parts = [];
  /** @param {string | undefined} text */
  const comment = (text) => text && parts.push({ is: "comment", text });
  /** @param {TreeNode} node */
  const move = ({ text, san, army, restart }) =>
    parts.push({ is: "move", text, san, army: Math.max(0, army), restart });
  comment(tree.root.comment);
  let isAgain = false;
  for (const item of tree.walk()) {
    if (item === "again") isAgain = true;
    else if (typeof item === "string") parts.push({ is: item });
    else {
      const [mark, { glyphs = [], review }] = [markOf(item), item];
      comment(item.preface);
      if (isAgain && item.parent) move(item.parent);
      isAgain = false;
      move(item);
      if (mark && !glyphs.some(isMark)) parts.push({ is: "glyph", number: mark });
      for (const number of glyphs) parts.push({ is: "glyph", number });
      comment(item.comment);
      const said = review?.text ?? review?.fault;
      comment(said && `${REVIEWER} ${said}`);
    }
  }
  // A seat's name stands in for a missing player, and is none.
  const players = saved.match ? saved.players : [];
  // A result that no move led to says nothing of moves that were added.
  const isMoot = !tree.head.parent && tree.root.children.length > 0 && tagOf(saved, "Result");
  const tags = saved.tags.filter(([name]) => !isMoot || name.toLowerCase() !== "result");
  const outline = { fen: start, tags, players, parts };
  return request(saved.game, "write", JSON.stringify(outline));
}
