// Where the engine is: behind `anyboard serve`, or in workers of an exported page. index.html says which.

/**
 * @typedef {object} Channel
 * @property {(lines: string) => void} send
 * @property {() => void} close
 *
 * @typedef {object} Backend
 * @property {(purpose: "rules" | "search", listen: (lines: string) => void, lose: (reason: string) => void) => Channel} connect
 *   Opens an engine session. One for the rules is never asked to search.
 * @property {(path: string, body: Blob | string | undefined, lose: (reason: string) => void) => Promise<string>} request
 *   Asks for one of the addresses that docs/guide/browser.md lists.
 * @property {() => Promise<boolean>} [isBack] After a loss, if the engine can come back by itself.
 * @property {() => void} [settle] Does what could wait until the first view was shown.
 */

/** @type {Backend} */
export const backend = await import(`./${document.documentElement.dataset.backend}.js`);

export const connection = {
  /** Called when a session ends against the page's will. What waits for that session then waits for ever. */
  onLoss: /** @type {(reason: string) => void} */ () => {},
};
