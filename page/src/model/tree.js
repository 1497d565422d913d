// A game with its variations. Nothing here recurses, so that no depth is too great.

import { claimOf } from "../engine/replies.js";

/**
 * @typedef {object} Verdict What the engine makes of a position.
 * @property {number[]} shares By army.
 * @property {string} score
 * @property {number} depth
 *
 * @typedef {object} Finding What a review has made of a position, and of the move that led to it.
 * @property {number[]} [shares] By army.
 * @property {string} [fault]
 * @property {boolean} [isOnly] It was the only good move.
 * @property {string} [text] The fault and the reasons, in sentences.
 *
 * @typedef {object} Facts What is stored of a move.
 * @property {string} text
 * @property {string} san
 * @property {number} army
 * @property {number} [player]
 * @property {string} [restart] The position after it, if the rules have no such move.
 * @property {string} [comment]
 * @property {string} [preface] A comment before it, where it opens a variation.
 * @property {number[]} [glyphs] The author's.
 * @property {number[]} [clocks] Each seat's time before it.
 * @property {Verdict} [verdict] On the position after it.
 * @property {Finding} [review]
 * @property {boolean} [isSuggested] A review has added it.
 * @property {{ order: number, place: number }} [deleted] When it left the tree, and its place among its siblings.
 *
 * @typedef {Facts & { parent?: TreeNode, children: TreeNode[], round: number }} TreeNode
 * @typedef {Facts & { parent: number }} StoredNode
 */

const MOST_DELETED = 10;

export class Tree {
  /** @type {TreeNode[]} Lines that can be brought back, the latest last. */
  deleted = [];

  /** @param {string | null} fen The start, if not the game's own. */
  constructor(fen) {
    this.fen = fen;
    const round = /^\d+$/.exec(fen?.split(" ")[5] ?? "")?.[0] ?? 1;
    /** @type {TreeNode} */
    this.root = { text: "", san: "", army: -1, children: [], round: +round };
    /** The end of the game as it was played. The way to it stays the main line, and all else is analysis. */
    this.head = this.root;
  }

  /**
   * @param {string | null} fen
   * @param {StoredNode[]} stored The root first, and every node after its parent.
   */
  static restored(fen, stored) {
    const tree = new Tree(fen);
    /** @type {TreeNode[]} */
    const nodes = [];
    for (const { parent, ...facts } of stored) {
      nodes.push(parent < 0 ? Object.assign(tree.root, facts) : tree.append(nodes[parent], facts));
    }
    tree.deleted = nodes
      .filter((node) => node.deleted)
      .sort((a, b) => Number(a.deleted?.order) - Number(b.deleted?.order));
    for (const node of tree.deleted) node.parent?.children.splice(node.parent.children.indexOf(node), 1);
    return { tree, nodes };
  }

  /** The nodes as `restored` takes them, and the number of each. */
  stored() {
    const numbers = new Map([[this.root, 0]]);
    /** @type {StoredNode[]} */
    const nodes = [];
    for (const node of numbers.keys()) {
      /** @type {Facts & Partial<TreeNode>} */
      const facts = { ...node };
      delete facts.children;
      delete facts.round;
      nodes.push({ ...facts, parent: (node.parent && numbers.get(node.parent)) ?? -1 });
      const children = [...node.children, ...this.deleted.filter((it) => it.parent === node)];
      for (const child of children) numbers.set(child, numbers.size);
    }
    return { nodes, numbers };
  }

  /**
   * @param {TreeNode} parent
   * @param {Facts} facts
   */
  append(parent, facts) {
    // A claim takes no turn.
    const army = claimOf(facts.text) ? parent.army : facts.army;
    /** @type {TreeNode} */
    const node = { ...facts, army, parent, children: [], round: parent.round + Number(army < parent.army) };
    parent.children.push(node);
    return node;
  }

  /**
   * Finds a move among a node's children, or else appends it.
   * @param {TreeNode} parent
   * @param {Facts} facts
   */
  add(parent, facts) {
    return parent.children.find((child) => child.text === facts.text) ?? this.append(parent, facts);
  }

  /** The moves that lead to a node. @param {TreeNode} node */
  pathTo(node) {
    const path = [];
    for (let at = node; at.parent; at = at.parent) path.push(at);
    return path.reverse();
  }

  /**
   * @param {TreeNode} node
   * @returns {import("../engine/referee.js").Place}
   */
  placeOf(node) {
    const path = this.pathTo(node);
    const cut = path.findLastIndex((step) => step.restart);
    return { fen: path[cut]?.restart ?? this.fen, moves: path.slice(cut + 1).map((step) => step.text) };
  }

  /** The end of the line that a node is on, or of the game as played if that comes first. @param {TreeNode} node */
  endOf(node) {
    do node = node.children[0] ?? node;
    while (node.children[0] && node !== this.head);
    return node;
  }

  mainLine() {
    return this.pathTo(this.endOf(this.root));
  }

  /** A node and all that follows from it. @param {TreeNode} node */
  from(node) {
    const nodes = [node];
    for (const it of nodes) nodes.push(...it.children);
    return nodes;
  }

  /** The moves that lead to a node and are not yet as far forward as they may be. @param {TreeNode} node */
  promotions(node) {
    const played = new Set(this.pathTo(this.head));
    return this.pathTo(node).flatMap((step) => {
      const siblings = step.parent?.children ?? [];
      const place = Number(played.has(siblings[0]) && !played.has(step));
      return siblings[place] === step ? [] : [{ step, place }];
    });
  }

  /** Puts the way to a node before all others, except the game as played. @param {TreeNode} node */
  promote(node) {
    for (const { step, place } of this.promotions(node)) {
      step.parent?.children.splice(step.parent.children.indexOf(step), 1);
      insert(step, place);
    }
  }

  /** @param {TreeNode} node */
  remove(node) {
    const siblings = node.parent?.children ?? [];
    siblings.splice(siblings.indexOf(node), 1);
    absorbPreface(siblings[0]);
  }

  /** Removes a line, unless someone has written in it or branched from it. @param {TreeNode} node */
  prune(node) {
    const isBare = (/** @type {TreeNode} */ it) => !it.comment && !it.preface && !it.glyphs?.length;
    if (this.from(node).every((it) => isBare(it) && it.children.length < 2)) this.remove(node);
  }

  /** Removes a line so that it can be brought back. @param {TreeNode} node */
  delete(node) {
    const order = (this.deleted.at(-1)?.deleted?.order ?? 0) + 1;
    node.deleted = { order, place: node.parent?.children.indexOf(node) ?? 0 };
    this.remove(node);
    this.deleted = [...this.deleted, node].slice(-MOST_DELETED);
  }

  /** Brings back the line that was deleted last. */
  undelete() {
    const node = this.deleted.pop();
    if (node) insert(node, node.deleted?.place ?? 0);
    delete node?.deleted;
    this.promote(this.head);
    return node;
  }

  /**
   * The moves in the order of a record, with each variation in brackets after the move that it replaces. One that
   * goes on where the game ended has no move to replace, so it opens with the move before it `again`.
   */
  *walk() {
    /** @type {(TreeNode | "open" | "again" | "close")[]} */
    const work = this.root.children.slice(0, 1);
    for (let item = work.pop(); item; item = work.pop()) {
      yield item;
      if (typeof item === "string") continue;
      const [next, ...instead] = item.children;
      if (next && item === this.head) work.push("close", next, "again", "open");
      else if (next) work.push(next);
      if (next && isClosing(next)) for (const other of instead.reverse()) work.push("close", other, "again", "open");
      const [first, ...others] = item.parent?.children ?? [];
      if (first === item && !isClosing(item)) for (const other of others.reverse()) work.push("close", other, "open");
    }
  }
}

/** Whether it is a claim that ends a line, which a record may leave to its tags. @param {TreeNode} node */
const isClosing = (node) => claimOf(node.text) && node.children.length === 0 && node.parent?.parent;

/**
 * @param {TreeNode} node
 * @param {number} place Among its siblings.
 */
function insert(node, place) {
  node.parent?.children.splice(place, 0, node);
  absorbPreface(node.parent?.children[0]);
}

/** Before a move that opens no variation, a comment would belong to the move before. @param {TreeNode} [node] */
function absorbPreface(node) {
  if (node?.preface) [node.comment, node.preface] = [[node.preface, node.comment].join(" ").trim(), undefined];
}
