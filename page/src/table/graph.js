// The graph of a game: each army's share of the win, move by move, with the mistakes marked.

import { pointsText } from "../board/geometry.js";
import { h, s } from "../lib/dom.js";
import { SIGNS, faultOf } from "../model/glyphs.js";
import { countTeams, sum } from "../model/scores.js";

/** @import { TreeNode } from "../model/tree.js" */

/**
 * @param {import("./table.js").Table} table
 * @param {TreeNode[]} line From the root.
 */
export function graph(table, line) {
  const { art, game } = table;
  const known = line.flatMap(({ review }, ply) => (review?.shares ? [{ ply, shares: review.shares }] : []));
  // Among many, each mover thinks the others are all against it. A whole round evens that out.
  const span = countTeams(game) > 2 ? game.armies.length : 1;
  const across = (/** @type {number} */ ply) => (100 * ply) / Math.max(1, line.length - 1);
  /** @param {number} index @param {number} armies How many lie below the height. */
  const height = (index, armies) => {
    const isEnd = known[index].ply === line.length - 1;
    const round = known.slice(isEnd ? index : Math.max(0, index + 1 - span), index + 1);
    return 100 - (100 * sum(round.map(({ shares }) => sum(shares.slice(0, armies))))) / round.length;
  };
  const edge = (/** @type {number} */ armies) =>
    known.map(({ ply }, at) => ({ x: across(ply), y: height(at, armies) }));
  const bands = game.armies.map(({ name }, army) => {
    const points = pointsText([...edge(army), ...edge(army + 1).reverse()]);
    return s("polygon", { points, fill: art.liveries[army].body }, s("title", {}, name));
  });
  const ply = line.indexOf(table.node);
  const rules = [
    countTeams(game) === 2 && s("path", { class: "level", d: "M0 50H100" }),
    ply >= 0 && s("path", { class: "now", d: `M${across(ply)} 0V100` }),
  ];
  const marks = known.flatMap(({ ply }, index) => {
    const node = line[ply];
    const fault = faultOf(node);
    if (!fault) return [];
    const top = Math.max(10, Math.min(90, height(index, span > 1 ? node.army + 1 : 1)));
    const style = { left: `${across(ply)}%`, top: `${top}%` };
    return [h("span", { class: `fault glyph${fault.glyph}`, style }, SIGNS[fault.glyph])];
  });
  /** @param {PointerEvent} event */
  const onpointerdown = (event) => {
    const { left, width } = element.getBoundingClientRect();
    const node = line[Math.round(((event.clientX - left) / width) * (line.length - 1))];
    if (node) table.goTo(node);
  };
  const picture = s("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, bands, rules);
  const label = "Each seat's share of the win, move by move";
  const element = h("div", { class: "graph", role: "img", "aria-label": label, onpointerdown }, picture, marks);
  return element;
}
