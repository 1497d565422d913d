// An exported page on a plain file server: below the root, with no compression and no headers but the media type.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Exports the page, and serves it. `source` may name a folder whose scripts and styles take the place of its own. */
export function host(program, flags, source) {
  const folder = mkdtempSync(join(tmpdir(), "anyboard-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  execFileSync(program, ["serve", "--export", folder, ...flags]);
  return serveFolder(folder, source);
}

export async function serveFolder(folder, source) {
  /** Each file that has been asked for, with its bytes. */
  const sent = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const name = path.replace("/site/", "");
    const isSource = source && /^(?!wasm).*\.(js|css)$/.test(name);
    const file = await readFile(isSource ? join(source, name) : join(folder, name)).catch(() => undefined);
    sent.push({ name, bytes: file?.length ?? 0 });
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(file);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const stop = async () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/site/`, sent, stop };
}
