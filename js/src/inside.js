// What the package's other modules may do to a position. It stands apart, so that users' types never reach it.

/** @import { Position as Inner } from "../wasm/search.js" */
/** @import { Position } from "./position.js" */
/** @import { Recipe, Source } from "./source.js" */
/**
 * @typedef {object} Inside
 * @property {(position: Position) => Inner} inner
 * @property {(position: Position) => Recipe} recipe
 * @property {(source: Source, inner: Inner) => Position} adopt
 */

/** position.js fills it. */
export const inside = /** @type {Inside} */ ({});
