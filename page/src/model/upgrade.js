// Brings a game that was stored in version 1 up to date.

import { FAULTS } from "./glyphs.js";
import { tagOf } from "./storage.js";
import { Tree } from "./tree.js";

/** Version 1 kept a move's loss, and put its mark among the author's. These losses earned each of the faults. */
const LOSSES = [0.05, 0.1, 0.15];
/** It kept these as results, and not as moves. */
const CLAIMS = { resign: "resigned", time: "ran out of time" };

/**
 * @param {import("./storage.js").Saved} saved
 * @param {import("../engine/replies.js").Game} game
 */
export function upgrade(saved, game) {
  if (saved.version !== 1) return;
  const { tree, nodes } = Tree.restored(saved.fen, saved.nodes);
  for (const node of /** @type {(import("./tree.js").TreeNode & { loss?: number })[]} */ (nodes)) {
    const { loss, parent } = node;
    if (loss === undefined || !parent) continue;
    const fault = FAULTS[LOSSES.findLastIndex((least) => loss >= least)];
    parent.review ??= { shares: parent.verdict?.shares };
    node.review = { shares: node.verdict?.shares, fault: fault?.name };
    node.glyphs = node.glyphs?.filter((glyph) => glyph !== fault?.glyph);
    delete node.loss;
  }
  const isAtHead = saved.shown === saved.head && Boolean(saved.match);
  tree.head = !saved.match && tagOf(saved, "Result") ? tree.endOf(tree.root) : (nodes[saved.head] ?? tree.root);
  for (const [player, { letter, name }] of game.seats.entries()) {
    for (const [kind, words] of Object.entries(CLAIMS)) {
      const text = `${kind}:${letter}`;
      if (saved.match?.result?.reason !== `${name} ${words}`) continue;
      tree.head = tree.append(tree.head, { text, san: text, army: 0, player });
    }
  }
  tree.promote(tree.head);
  const { nodes: stored, numbers } = tree.stored();
  const [shown, head] = [isAtHead ? tree.head : nodes[saved.shown], tree.head].map((it) => numbers.get(it) ?? 0);
  Object.assign(saved, { version: 2, nodes: stored, shown, head });
}
