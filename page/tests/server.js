// The server's guards and limits, tried on a server that the test itself starts.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { get } from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PROGRAM, Visitor, serve } from "./browser.js";
import { browser, server } from "./fixture.js";

const UPGRADE = {
  ...{ connection: "Upgrade", upgrade: "websocket" },
  ...{ "sec-websocket-version": 13, "sec-websocket-key": Buffer.alloc(16).toString("base64") },
};

function status(path, headers) {
  return new Promise((resolve, reject) => {
    get({ host: "127.0.0.1", port: server.port, path, headers, agent: false }, (it) => resolve(it.resume().statusCode))
      .on("upgrade", (response, socket) => (socket.destroy(), resolve(response.statusCode)))
      .on("error", reject);
  });
}

/** A test with a server to itself, and a page on it that holds no session. */
function alone(name, flags, body) {
  test(name, async () => {
    const own = await serve(...flags());
    const visitor = await Visitor.arrive(browser, own);
    try {
      await visitor.open("#/");
      await visitor.page.evaluate(() => {
        /** Gives the replies up to `readyok`, or the reason for which the socket closed. */
        window.talk = (text) =>
          new Promise((resolve) => {
            const socket = (window.socket = new WebSocket(`ws://${location.host}/engine`));
            let replies = "";
            socket.onopen = () => socket.send(text);
            socket.onmessage = ({ data }) => (replies += `${data}\n`).includes("readyok") && resolve(replies);
            socket.onclose = ({ reason }) => resolve(`closed: ${reason}`);
          });
      });
      await body(visitor, (text) => visitor.page.evaluate((text) => window.talk(`${text}\nisready`), text), own);
    } finally {
      await visitor.leave().finally(own.stop);
    }
  });
}

test("only the server's own page and names are admitted", async () => {
  const origin = server.url.slice(0, -1);
  assert.equal(await status("/engine", { ...UPGRADE, origin }), 101);
  assert.equal(await status("/", { host: `localhost:${server.port}` }), 200);
  assert.equal(await status("/", { "sec-fetch-site": "cross-site", "sec-fetch-dest": "document" }), 200);
  const foreign = [
    { origin: "http://example.test" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { host: `example.test:${server.port}`, origin: `http://example.test:${server.port}` },
    { host: "127.0.0.1.example.test" },
    { "sec-fetch-site": "cross-site", "sec-fetch-dest": "image" },
  ];
  for (const headers of foreign) {
    assert.deepEqual(
      [await status("/games.json", headers), await status("/engine", { ...UPGRADE, ...headers })],
      [403, 403],
    );
  }
  for (const path of ["/../package.json", "/games/..%2Fgames%2Fchess.toml/board.svg"]) {
    assert.equal(await status(path), 404);
  }
});

test("a port that is taken is named", () => {
  const { status, stderr } = spawnSync(PROGRAM, ["serve", "--port", server.port], { encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stderr, new RegExp(`port ${server.port}.*--port`));
});

alone(
  "threads, hash, files, messages and sessions are capped",
  () => ["--threads", "2", "--hash", "20"],
  async ({ page }, talk) => {
    const options = await talk("uci");
    assert.match(options, /Threads type spin .* max 2\n.*Hash type spin .* max 20\n/s);
    assert.doesNotMatch(options, /type string/);
    for (const option of [
      "Threads value 3",
      "Hash value 21",
      "VariantPath value games",
      "UCI_Variant value ../games/chess.toml",
    ]) {
      assert.match(await talk(`setoption name ${option}`), /^info string error/, option);
    }
    assert.match(await page.evaluate(() => window.talk("x".repeat(1_100_000))), /^closed/);
    let [count, reply] = [5, ""];
    while (count < 100 && !(reply = await talk("")).startsWith("closed")) count++;
    assert.deepEqual([count, reply], [32, "closed: all 32 sessions are in use: close another tab"]);
  },
);

if (process.platform === "linux") {
  alone(
    "a search ends when its page goes away",
    () => [],
    async ({ page }, talk, { pid }) => {
      const isRunning = (task) => /\) R /.test(readFileSync(`/proc/${pid}/task/${task}/stat`, "utf8"));
      const countRunning = () => {
        try {
          return readdirSync(`/proc/${pid}/task`).filter(isRunning).length;
        } catch {
          return 1;
        }
      };
      await talk("go infinite");
      await page.evaluate(() => void window.talk("go perft 30"));
      while (countRunning() < 2) await sleep(10);
      await page.goto("about:blank");
      for (let tries = 0; countRunning() > 0; tries++) {
        assert.ok(tries < 3000, "the searches go on");
        await sleep(20);
      }
    },
  );
}

test("neither a reload nor a restart of the server loses a game", async () => {
  let server = await serve();
  const visitor = await Visitor.arrive(browser, server);
  try {
    await visitor.open("#/play/chess");
    await visitor.click("e2", "e4");
    await visitor.countMoves(2);
    const fen = await visitor.fen();
    await visitor.reload();
    assert.equal(await visitor.fen(), fen);
    await visitor.through(async () => {
      await server.stop();
      await visitor.page.getByText("Your games are kept").waitFor();
      server = await serve("--port", server.port);
    });
    assert.equal(await visitor.fen(), fen);
    await visitor.click("g1", "f3");
    await visitor.countMoves(4);
    visitor.errors = visitor.errors.filter((error) => !error.includes("ERR_CONNECTION_REFUSED"));
  } finally {
    await visitor.leave().finally(server.stop);
  }
});
