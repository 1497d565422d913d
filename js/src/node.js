// Files and workers in Node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

/** @param {URL} url */
export const readBytes = async (url) => new Uint8Array(await readFile(url));

/**
 * @param {(cause: Error) => void} fail
 * @returns {import("./platform.js").Thread}
 */
export function startWorker(fail) {
  // The flags of the program, such as --input-type, are not for this script.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] }).on("error", fail);
  return {
    post: (message) => worker.postMessage(message),
    listen: (listen) => worker.on("message", listen),
    end: () => worker.terminate(),
    keepAlive: (isWanted) => (isWanted ? worker.ref() : worker.unref()),
  };
}
