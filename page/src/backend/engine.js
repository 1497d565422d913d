// A worker's script: one instance of the WebAssembly, which is a session or answers requests.

import { fetchAndKeep } from "./files.js";

/**
 * @typedef {{ lines: string } | { path: string, bytes: Uint8Array }} Order
 * @typedef {object} Report
 * @property {string} [lines] Replies of the session.
 * @property {"searching" | "done"} [state] How far the first order that is not done has come.
 * @property {string} [notice] For the user.
 * @property {string} [text] The answer to a request.
 * @property {string} [error] Why a request has none.
 *
 * @typedef {{ send(lines: string): void, missingNets(): string[] }} Session
 * @typedef {{ answer(path: string, body: Uint8Array): string }} Site
 * @typedef {object} Module What src/wasm exports for the page.
 * @property {(options: { module_or_path: WebAssembly.Module }) => Promise<unknown>} default
 * @property {new (ownGames: string) => Site} Site
 * @property {new (site: Site, listen: (line: string) => void) => Session} Session
 * @property {(name: string, file: Uint8Array) => void} supplyNet
 */

/** @param {Report} report */
const tell = (report) => postMessage(report);

/** @param {{ name: string, module: WebAssembly.Module, ownGames: string }} kit */
async function start({ name, module, ownGames }) {
  /** @type {Module} */
  const wasm = await import(`../wasm/${name}.js`);
  await wasm.default({ module_or_path: module });
  const site = new wasm.Site(ownGames);
  /** @type {Session | undefined} */
  let session;
  /** @type {string[]} */
  const replies = [];
  let isSearching = false;
  /** @param {Report["state"]} state */
  const flush = (state) => tell({ lines: replies.splice(0).join("\n"), state });
  /** @param {string} line */
  const hear = (line) => {
    replies.push(line);
    // The end of a search comes with the end of its order, so that no `stop` can fall between the two.
    if (isSearching && !line.startsWith("bestmove")) flush(undefined);
  };
  const tried = new Set();
  /** @param {string} net */
  const fetchNet = async (net) => {
    if (tried.has(net)) return;
    tried.add(net);
    try {
      wasm.supplyNet(net, new Uint8Array(await (await fetchAndKeep(`nets/${net}`)).arrayBuffer()));
    } catch {
      tell({ notice: `The net ${net} could not be fetched, so the engine plays weaker without it.` });
    }
  };

  /** @param {Order} order */
  return async (order) => {
    if ("path" in order) {
      try {
        return tell({ text: site.answer(order.path, order.bytes) });
      } catch (cause) {
        // Only our own refusals have a code. After anything else the instance is unsound.
        if (!(cause instanceof Error && "code" in cause)) throw cause;
        return tell({ error: cause.message });
      }
    }
    session ??= new wasm.Session(site, hear);
    for (const line of order.lines.split("\n")) {
      if (name === "search" && /^(go|isready)\b/.test(line)) await Promise.all(session.missingNets().map(fetchNet));
      isSearching = line.startsWith("go ");
      if (isSearching) flush("searching");
      session.send(line);
    }
    flush("done");
  };
}

/** @type {ReturnType<typeof start> | undefined} */
let queue;
onmessage = ({ data }) => {
  queue = queue?.then(async (obey) => (await obey(data), obey)) ?? start(data);
  queue.catch((cause) => postMessage({ failure: String(cause?.message ?? cause) }));
};
