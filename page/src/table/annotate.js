// What can be done to one move of an analysis.

import { addressOf, visit } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { button, dialog, field, select } from "../lib/widgets.js";
import { isMark } from "../model/glyphs.js";
import { newGame, saveGame } from "../model/storage.js";
import { Tree } from "../model/tree.js";
import { moveWords } from "./notation.js";

/** @import { TreeNode } from "../model/tree.js" */
/** @import { Table } from "./table.js" */

/** @type {[number, string][]} */
const MARKS = [
  [0, "None"],
  [3, "!! Brilliant"],
  [1, "! Good"],
  [5, "!? Interesting"],
  [6, "?! Inaccuracy"],
  [2, "? Mistake"],
  [4, "?? Blunder"],
];

/**
 * Opens a new analysis of the same moves, whose main line leads through a node.
 * @param {Table} table
 * @param {TreeNode} node
 */
function openCopy({ saved, tree }, node) {
  const { nodes, numbers } = tree.stored();
  const copy = Tree.restored(saved.fen, nodes);
  const twin = copy.nodes[numbers.get(node) ?? 0];
  copy.tree.promote(twin);
  const stored = copy.tree.stored();
  const { fen, bottom } = saved;
  const fresh = newGame(saved.game, { fen, bottom, nodes: stored.nodes, shown: stored.numbers.get(twin) });
  saveGame(fresh);
  visit(addressOf("game", fresh.id));
}

/**
 * What is typed is kept at once, however the dialog closes.
 * @param {Table} table
 * @param {TreeNode} node
 */
export function annotate(table, node) {
  const { tree } = table;
  const { parent } = node;
  /** @param {"comment" | "preface"} name */
  const text = (name) => {
    const area = h("textarea", { rows: name === "comment" ? 4 : 2 }, node[name]);
    area.addEventListener("input", () => ((node[name] = area.value.trim() || undefined), table.changed()));
    return area;
  };
  const mark = select(MARKS, node.glyphs?.find(isMark) ?? 0, (glyph) => {
    node.glyphs = [+glyph, ...(node.glyphs ?? []).filter((other) => !isMark(other))].filter(Boolean);
    table.changed();
  });
  /** @param {string} label @param {() => void} change */
  const action = (label, change) => button(label, () => (box.close(), change(), table.changed(), table.refresh()));
  const remove = () => {
    tree.delete(node);
    if (parent && tree.pathTo(table.node).includes(node)) table.goTo(parent);
  };
  const [isGame, isPlayed] = [tree.head !== tree.root, tree.pathTo(tree.head).includes(node)];
  const buttons = [
    parent && !isPlayed && action("Delete from here", remove),
    tree.promotions(node).length > 0 && action(isGame ? "Promote" : "Make main line", () => tree.promote(node)),
    parent && isGame && !isPlayed && button("Make main line of a copy", () => (box.close(), openCopy(table, node))),
    button("Save", () => box.close(), { isPrimary: true }),
  ];
  const preface = node.preface && field("Before the move", text("preface"));
  const fields = [field("Comment", text("comment")), preface, parent && field("Mark", mark)];
  const box = dialog(moveWords(table.game, node.san) || "The start", fields, h("div", { class: "buttons" }, buttons));
}
