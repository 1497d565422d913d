// Games between people and the engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { Visitor, dataFile } from "./browser.js";
import { visit } from "./fixture.js";

/** Short games that end by the rules, in protocol text. */
const WHOLE_GAMES = JSON.parse(readFileSync(dataFile("whole-games.json"), "utf8"));

const ending = ({ page }) => page.locator(".status.over b").innerText();

for (const [game, { seats, moves, result }] of Object.entries(WHOLE_GAMES)) {
  visit(`${game} is played to its end by clicks`, async (visitor, page) => {
    await visitor.open(`#/play/${game}`);
    await visitor.newGame(Array(seats).fill(""));
    for (const [ply, move] of moves.split(" ").entries()) {
      await visitor.click(...move.split(",")[0].match(/[a-z]\d+/g));
      await (await page.$(`.chooser [data-move="${move}"]`))?.click();
      await visitor.countMoves(ply + 1);
    }
    assert.equal(await ending(visitor), result);
  });
}

visit("a lion that has captured goes on, comes back or stops, by one more click", async (visitor) => {
  for (const [last, move] of Object.entries({ g8: "N7gx7fx6e", f6: "N7gx7f-7g", f7: "Nx7f" })) {
    await visitor.open("#/analysis/chu-shogi");
    await visitor.through(() => visitor.paste("6k5/12/12/12/6g5/5p6/5N6/12/12/12/12/5K6 w - - 0 1"));
    await visitor.fen();
    await visitor.click("f6", "f7", last);
    await visitor.countMoves(1);
    assert.deepEqual(await visitor.moves(), [move]);
  }
});

visit("the engine plays both sides to the end", async (visitor) => {
  await visitor.open("#/play/space-radial37");
  await visitor.newGame([12, 0]);
  assert.match(await ending(visitor), /^(White won|Black won|Draw) \(\w/);
});

visit("the engine answers, hints, takes back and accepts a resignation", async (visitor, page) => {
  await visitor.open("#/play/three-player");
  const start = await visitor.fen();
  await visitor.button("Hint").click();
  await visitor.click(...(await page.getAttribute(".arrow.hint", "data-arrow")).split(" "));
  await visitor.countMoves(3);
  await visitor.button("Take back").click();
  assert.deepEqual([await visitor.fen(), await visitor.moves()], [start, []]);
  await visitor.button("Resign").click();
  await visitor.answer("Resign");
  await visitor.sees(".moves", "White resigned");
  await visitor.sees("[data-seat=w]", "out");
  await visitor.countMoves(3);
});

visit("a clock gains its increment, and loses the game when it runs out", async (visitor, page) => {
  await page.clock.install();
  await visitor.open("#/play/chess");
  await visitor.button("New game").click();
  await page.getByLabel("Clock", { exact: true }).fill("soon");
  await visitor.answer("Start");
  assert.match(await visitor.text("dialog .error"), /such as 5\+3/);
  await page.keyboard.press("Escape");
  await visitor.newGame(["", ""], { Clock: "60+30" });
  await visitor.click("e2", "e4");
  await page.locator("[data-seat=w] .clock", { hasText: "60:30" }).waitFor();
  await page.clock.fastForward("01:00:01");
  assert.equal(await ending(visitor), "White won (time)");
  await visitor.button("Share").click();
  assert.match(await page.getByLabel("PGN").inputValue(), /\[Result "1-0"\].*1\. e4 .*1-0/s);
});

visit("a person throws the dice, and the engine throws its own", async (visitor, page) => {
  await visitor.open("#/play/astronomical");
  await visitor.button("Throw").click();
  await visitor.countMoves(7);
  assert.equal((await page.$$(".seat .facts span")).length, 7);
  await visitor.open("#/analysis/chaturaji?moves=@35");
  assert.deepEqual(await visitor.attributes(".status .die", "aria-label"), ["die 3", "die 5"]);
});

visit("the solver shows the winning cells, and punishes any other", async (visitor, page) => {
  await visitor.open("#/play/queen-corner");
  await page.getByLabel(/Show winning/).check();
  await page.waitForSelector(".badge");
  assert.deepEqual((await visitor.attributes(".badge.wins", "data-badge")).sort(), ["d1", "g6"]);
  await visitor.click("b8");
  assert.match(await ending(visitor), /Black won/);
  assert.equal(await visitor.text(".seats.bottom .facts"), "0");
  await visitor.newGame(["", 20], { Board: "12x10" });
  assert.equal((await page.$$("[data-cell]")).length, 120);
});

visit("a move of two pieces is clicked in either order, and judged as it goes", async (visitor, page) => {
  await visitor.open("#/analysis/cats-mouse?moves=M@d4");
  await visitor.click("h8", "a1");
  await visitor.countMoves(2);
  await visitor.click("d4", "d3");
  await visitor.countMoves(3);
  await page.getByLabel(/Show winning/).check();
  await page.waitForSelector(".badge");
  await visitor.click("h8", "h7");
  assert.deepEqual((await visitor.attributes(".badge", "data-badge")).sort(), ["a2", "b1"]);
  await visitor.click("b1");
  await visitor.countMoves(4);
  assert.deepEqual((await visitor.attributes("[data-piece]", "data-piece")).sort(), ["b1", "d3", "h7"]);
});

visit("a game that was stored in version 1 goes on, in one tab at a time", async (visitor, page) => {
  await visitor.open("#/");
  const stored = readFileSync(dataFile("saved-v1.json"), "utf8");
  await page.evaluate((text) => localStorage.setItem("anyboard.game.sample", text), stored);
  await visitor.open("#/");
  await visitor.through(() => page.getByText("Chess · In play").click());
  assert.deepEqual([await visitor.moves(), await visitor.text("[data-seat=b] .clock")], [["e4", "e5"], "4:53"]);
  const other = new Visitor(await page.context().newPage(), visitor.server);
  await other.open("#/game/sample");
  await other.click("g1", "f3");
  await visitor.through(() => visitor.button("Go on here").click());
  assert.deepEqual(await visitor.moves(), ["e4", "e5", "Nf3"]);
});
