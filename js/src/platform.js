// The two things that Node and browsers do differently: files and workers.

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} post
 * @property {(listen: (message: any) => void) => void} listen
 * @property {() => void} end
 * @property {(isWanted: boolean) => void} keepAlive Whether Node is to wait for it before it exits.
 */

// A bundler for browsers must not follow this import.
const NODE = "./node.js";
/** @type {typeof import("./node.js") | undefined} */
const node = globalThis.process?.versions?.node
  ? await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE)
  : undefined;

/** @param {URL} url */
export async function readBytes(url) {
  if (node) return node.readBytes(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {(cause: Error) => void} fail
 * @returns {Thread}
 */
export function startWorker(fail) {
  if (node) return node.startWorker(fail);
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(new Error(event.message ?? "the worker's script could not be fetched"));
  return {
    post: (message) => worker.postMessage(message),
    listen: (listen) => (worker.onmessage = ({ data }) => listen(data)),
    end: () => worker.terminate(),
    keepAlive: () => {},
  };
}
