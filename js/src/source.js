// How a position gets from one instance of the WebAssembly to another.

/**
 * @typedef {["start", string] | ["fromDefinition" | "fromIni", string, string]} Source What a game is made from.
 * @typedef {{ source: Source, fen: string, moves: string[] }} Recipe
 */

const MOST_KEPT = 16;

/**
 * Gives a function from a source to a copy of its start. A game's tables take a while to build, so they are kept.
 * @template {{ copy(): P, free(): void }} P
 * @param {{ start(name: string): P, fromDefinition(name: string, text: string): P, fromIni(name: string, text: string): P }} loaders
 */
export function starts(loaders) {
  /** @type {Map<string, P>} */
  const kept = new Map();
  return (/** @type {Source} */ source) => {
    const key = JSON.stringify(source);
    const start =
      kept.get(key) ?? (source[0] === "start" ? loaders.start(source[1]) : loaders[source[0]](source[1], source[2]));
    kept.set(key, start);
    const copy = start.copy();
    for (const [oldest, position] of [...kept].slice(0, -MOST_KEPT)) {
      kept.delete(oldest);
      position.free();
    }
    return copy;
  };
}

/**
 * WebAssembly would take anything else for a pointer.
 * @param {unknown} value
 * @param {string} what
 */
export function textOf(value, what) {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string, not ${typeof value}`);
  return value;
}
