// What only an exported page does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { IS_FIREFOX, PROGRAM } from "./browser.js";
import { analysis, visit } from "./fixture.js";

const ALONE = { flags: () => [] };

visit(
  "the first board needs at most 2 MB, and a net comes only with its game",
  async (visitor) => {
    const { sent } = visitor.server;
    await visitor.open("#/by-link/space-hex91");
    await visitor.fen();
    // The service worker fetches nothing until the board is shown.
    const count = sent.findIndex(({ name }) => name === "offline.js");
    const bytes = (count < 0 ? sent : sent.slice(0, count)).reduce((sum, file) => sum + file.bytes, 0);
    assert.ok(bytes > 1e6 && bytes <= 2e6, `${bytes} bytes`);
    await visitor.open("#/play/makruk");
    await visitor.click("e3", "e4");
    await visitor.countMoves(2);
    assert.deepEqual(
      [...new Set(sent.map(({ name }) => name).filter((name) => name.endsWith(".net")))],
      ["nets/makruk.net"],
    );
  },
  ALONE,
);

visit(
  "once loaded, it plays and analyses any game without its host",
  async (visitor) => {
    await visitor.open("#/play/chess");
    await visitor.click("e2", "e4");
    await visitor.countMoves(2);
    await visitor.until(() => navigator.serviceWorker.controller);
    await visitor.server.stop();
    await visitor.reload();
    await visitor.click("g1", "f3");
    await visitor.countMoves(4);
    assert.equal(await visitor.text("#toast"), "");
    await visitor.open("#/play/xiangqi");
    await visitor.sees("#toast", "xiangqi.net could not be fetched");
    await visitor.click("h3", "e3");
    await visitor.countMoves(2);
    await visitor.open(analysis("glinski"));
    await visitor.sees(".lines", /\d/);
    await visitor.open("#/");
    await visitor.until(() => document.querySelector("[data-game=shogi] img").naturalWidth > 0);
    visitor.errors = visitor.errors.filter((error) => !/status of 504/.test(error));
  },
  ALONE,
);

visit(
  "a page that was loaded past the service worker, as by Shift and Reload, goes on without its host",
  async (visitor, page) => {
    await visitor.open("#/");
    await visitor.until(() => navigator.serviceWorker.controller);
    await visitor.through(async () => {
      if (IS_FIREFOX) return page.evaluate(() => void setTimeout(() => location.reload(true)));
      await (await page.context().newCDPSession(page)).send("Page.reload", { ignoreCache: true });
    });
    await visitor.until(() => navigator.serviceWorker.controller);
    await visitor.server.stop();
    await visitor.open(analysis("glinski"));
    await visitor.sees(".lines", /\d/);
    visitor.errors = visitor.errors.filter((error) => !/status of 504/.test(error));
  },
  ALONE,
);

test("an export replaces an earlier one, keeps other work, and tells nothing of where a game came from", (context) => {
  const root = mkdtempSync(join(tmpdir(), "anyboard-"));
  context.after(() => rmSync(root, { recursive: true }));
  const [site, game] = [join(root, "site"), join(root, "mine.toml")];
  const run = (...flags) =>
    execFileSync(PROGRAM, ["serve", "--export", site, ...flags], { encoding: "utf8", stdio: "pipe" });
  writeFileSync(game, '# a private note\nversion = 1\nextends = "chess"');
  assert.equal(run("-g", game), `${join(site, "index.html")}\n`);
  const own = readFileSync(join(site, "own-games.json"), "utf8");
  assert.ok(own.includes('"mine"') && !own.includes(root) && !own.includes("private"));
  assert.ok(existsSync(join(site, "games/mine/board.svg")));
  writeFileSync(join(site, "index.html"), "edited");
  run();
  assert.deepEqual(
    readdirSync(site, { recursive: true }).filter((name) => /bak$|mine/.test(name)),
    ["index.html.bak"],
  );
  assert.equal(readFileSync(join(site, "index.html.bak"), "utf8"), "edited");
});
