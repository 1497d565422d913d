// A worker's script in Node.

import { parentPort } from "node:worker_threads";

import { serve } from "./searcher.js";

parentPort?.on(
  "message",
  serve((message) => parentPort?.postMessage(message)),
);
