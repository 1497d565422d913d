// The engine as WebAssembly, with a worker for each session. engine.js is what a worker runs.

import { messageOf, toast } from "../lib/dom.js";
import { fetchFile } from "./files.js";

/** @import { Backend } from "./backend.js" */
/** @import { Order, Report } from "./engine.js" */

/** @type {Map<string, Promise<{ module: WebAssembly.Module, ownGames: string }>>} */
const kits = new Map();

/** @param {string} name */
async function compile(name) {
  const bytes = (await fetchFile(`wasm/${name}.gzip`)).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "content-type": "application/wasm" } }));
}

/** What a worker starts from, which is fetched and compiled once. @param {string} name */
function kitOf(name) {
  const known = kits.get(name);
  if (known) return known;
  const parts = Promise.all([compile(name), fetchFile("own-games.json").then((file) => file.text())]);
  const kit = parts.then(([module, ownGames]) => ({ module, ownGames }));
  kits.set(name, kit);
  kit.catch(() => kits.delete(name));
  return kit;
}

/** A worker that does its orders in turn. */
class Engine {
  #worker = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
  #isEnded = false;

  /**
   * @param {string} name Of its module.
   * @param {(report: Report) => void} listen
   * @param {(reason: string) => void} lose
   */
  constructor(name, listen, lose) {
    /** @param {unknown} cause */
    const fail = (cause) => this.#isEnded || (this.end(), lose(`The engine has stopped: ${messageOf(cause)}`));
    this.#worker.onmessage = ({ data }) => this.#isEnded || ("failure" in data ? fail(data.failure) : listen(data));
    this.#worker.onerror = (event) => fail(event.message ?? "its script could not be fetched");
    this.started = kitOf(name).then((kit) => this.#worker.postMessage({ name, ...kit }), fail);
  }

  /** @param {Order} order */
  post(order) {
    this.started.then(() => this.#worker.postMessage(order));
  }

  end() {
    this.#isEnded = true;
    this.#worker.terminate();
  }
}

/**
 * A worker hears nothing while it searches, and plain hosts allow no shared memory. So `stop` ends the worker, and
 * another with the same options takes its place.
 * @type {Backend["connect"]}
 */
export function connect(purpose, listen, lose) {
  /** @type {Map<string, string>} The last command for each option. */
  const options = new Map();
  /** @type {{ lines: string, isStopped?: boolean }[]} What is not done yet. */
  let waiting = [];
  let isSearching = false;
  /** @param {{ lines: string }} order */
  const post = (order) => (waiting.push(order), engine.post(order));
  /** @param {string} lines */
  const noteOptions = (lines) => {
    for (const [command, name] of lines.matchAll(/^setoption name (.*?) value .*/gm)) options.set(name, command);
  };
  const stopIfWanted = () => {
    if (!isSearching || !waiting[0].isStopped) return;
    const [stopped, ...later] = waiting;
    engine.end();
    noteOptions(stopped.lines);
    [engine, waiting, isSearching] = [start(), [], false];
    for (const order of [{ lines: [...options.values()].join("\n") }, ...later]) post(order);
    listen("bestmove (none)");
  };
  /** @param {Report} report */
  const hear = ({ lines, notice, state }) => {
    if (state) isSearching = state === "searching";
    if (state === "done") noteOptions(waiting.shift()?.lines ?? "");
    if (notice) toast(notice);
    if (lines) listen(lines);
    stopIfWanted();
  };
  const start = () => new Engine(purpose, hear, lose);
  let engine = start();
  /** @param {string} lines */
  const send = (lines) => {
    if (lines !== "stop") return post({ lines });
    for (const order of waiting) order.isStopped = true;
    stopIfWanted();
  };
  return { send, close: () => engine.end() };
}

/** @type {Engine | undefined} */
let clerk;
/** @type {{ resolve: (text: string) => void, reject: (cause: Error) => void }[]} */
const asked = [];

/** @type {Backend["request"]} */
export async function request(path, body) {
  // To make it would take every game's tables.
  if (path === "games.json") return (await fetchFile(path)).text();
  const bytes = new Uint8Array(await new Blob([body ?? ""]).arrayBuffer());
  clerk ??= new Engine(
    "rules",
    ({ text, error }) => (text === undefined ? asked.shift()?.reject(new Error(error)) : asked.shift()?.resolve(text)),
    (reason) => {
      clerk = undefined;
      for (const { reject } of asked.splice(0)) reject(new Error(reason));
    },
  );
  clerk.post({ path, bytes });
  return new Promise((resolve, reject) => asked.push({ resolve, reject }));
}

export function settle() {
  kitOf("rules");
  // Without it, as on a host without HTTPS, all but offline use still works.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("claim"));
}
