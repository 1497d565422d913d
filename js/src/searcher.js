// What a worker does: one search after another.

import init, * as wasm from "../wasm/search.js";
import { starts } from "./source.js";

/** @import { Recipe } from "./source.js" */
/**
 * @typedef {{ module: WebAssembly.Module, hash: number } | { recipe: Recipe, request: string } | { nets: [string, Uint8Array][] }} Order
 * @typedef {{ needs: string[] } | { progress: string } | { result: string } | { error: { message: string, code?: string } }} Report
 */

/**
 * Gives the function that takes the orders. A search is ordered, answered with the nets that it needs, and begun when
 * those come.
 * @param {(report: Report) => void} tell
 */
export function serve(tell) {
  const startOf = starts(wasm.Position);
  /** @type {wasm.Analyser} */
  let analyser;
  /** @type {{ position: wasm.Position, request: string } | undefined} */
  let due;

  /** @param {Order} order */
  const obey = async (order) => {
    if ("module" in order) {
      await init({ module_or_path: order.module });
      analyser = new wasm.Analyser(order.hash);
    } else if ("recipe" in order) {
      const start = startOf(order.recipe.source);
      const position = start.withFen(order.recipe.fen);
      start.free();
      for (const move of order.recipe.moves) position.play(move);
      due?.position.free();
      due = { position, request: order.request };
      tell({ needs: wasm.Analyser.missingNets(position) });
    } else if (due) {
      for (const [name, file] of order.nets) wasm.supplyNet(name, file);
      tell({
        result: analyser.search(due.position, due.request, (/** @type {string} */ progress) => tell({ progress })),
      });
    }
  };
  let queue = Promise.resolve();
  return (/** @type {Order} */ order) => {
    queue = queue.then(() => obey(order)).catch(({ message, code }) => tell({ error: { message, code } }));
  };
}
