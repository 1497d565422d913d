// The WebAssembly, compiled once for this thread and all workers.

import { readBytes } from "./platform.js";

export const module = await WebAssembly.compile(await readBytes(new URL("../wasm/search_bg.wasm", import.meta.url)));
