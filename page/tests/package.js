// node package.js FOLDER: a browser imports the npm package that is installed there, and searches in a worker.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { launch } from "./browser.js";
import { serveFolder } from "./host.js";

writeFileSync(join(process.argv[2], "index.html"), "<!doctype html>");
const [server, browser] = await Promise.all([serveFolder(process.argv[2]), launch()]);
try {
  const page = await browser.newPage();
  await page.goto(server.url);
  const found = await page.evaluate(async () => {
    const { Analyser, Position } = await import(new URL("src/index.js", location.href));
    const { san } = await new Analyser().analyse(new Position("chess", "k7/8/1K6/8/8/8/8/7R w"), { depth: 3 });
    return [san, new Position("xiangqi").legalMoves().length];
  });
  assert.deepEqual(found, [["Rh8#"], 44]);
  assert.ok(server.sent.some(({ name }) => name === "nets/chess.net"));
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
