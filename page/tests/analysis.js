// The analysis board, and records.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { PROGRAM, dataFile } from "./browser.js";
import { NO_ENGINE, analysis, visit } from "./fixture.js";

const PGN = readFileSync(dataFile("annotated.pgn"), "utf8");
const words = (text) => text.trim().split(/\s+/).join(" ");

visit("a PGN is imported, analysed and exported", async (visitor, page) => {
  await visitor.open(analysis("crazyhouse"));
  await visitor.through(() => visitor.paste(PGN));
  assert.equal(words(await visitor.shared("PGN")), words(PGN));
  assert.match(await visitor.text(".moves"), /<script>alert\(1\)<\/script>/);
  assert.equal(await visitor.text("[data-seat=w] .player"), "Müller & <b>Söhne</b>");

  await visitor.button("Review").click();
  await visitor.until(() => document.querySelector(".fault.glyph4") && !document.body.innerText.includes("Stop"));
  await page.getByTitle("Black: 1 blunder").click();
  assert.equal(await visitor.text(".move[aria-current]"), "Nf6??");
  await page.locator(".line", { hasText: "#1" }).waitFor();
  assert.deepEqual(await visitor.attributes(".arrow.best", "data-arrow"), ["h5 f7"]);
  assert.equal(await page.getAttribute(".bar", "aria-label"), "Shares of the win: White 100%, Black 0%");

  const again = execFileSync(PROGRAM, ["record", "-"], { input: await visitor.download(), encoding: "utf8" });
  assert.match(words(again), /3\. Qh5!\? .*Nf6\?\? \{ anyboard: .*Blunder.* \} \( 3\.\.\. \w+ .*\) 4\. Qxf7# 1-0$/);
});

visit(
  "a bad import names its cause, and leaves the game as it was",
  async (visitor, page) => {
    await visitor.open(analysis("chess", { moves: "d4 d5" }));
    const fen = await visitor.fen();
    const cases = [
      ["1. e4 e5\n2. Ke3", /line 2: move 2\. .*Ke3/],
      ["8/8/8/8/8/8/8/8 w - - 0 1", /king/],
      ['[Variant "../games/chess.toml"]\n\n1. e4', /not a built-in game/],
      ["", /Paste a FEN/],
    ];
    for (const [text, cause] of cases) {
      await visitor.paste(text);
      await page.locator("dialog .error", { hasText: cause }).waitFor();
    }
    await visitor.answer("Close");
    assert.deepEqual([await visitor.fen(), await visitor.moves()], [fen, ["d4", "d5"]]);
    await visitor.through(() => visitor.paste(" 4k3/8/8/8/8/8/8/4K2R w K - 0 9\n"));
    assert.equal(await visitor.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 9");
  },
  NO_ENGINE,
);

visit(
  "one game is chosen from a file, in whatever encoding",
  async (visitor, page) => {
    await visitor.open(analysis("chess"));
    await visitor.button("Import").click();
    const text = `[White "A"]\n\n1. e5 *\n\n${PGN}\n[White "B"]\n\n1. d4 -- 2. c4 *\n`.replaceAll("\n", "\r\n");
    const file = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${text}`, "utf16le") };
    await page.getByLabel("A file of games").setInputFiles(file);
    await page.getByText("2. Müller").waitFor();
    assert.match(await visitor.text(".records .error"), /game 1, line 3/);
    await visitor.through(() => page.getByText("3. B").click());
    await page.keyboard.press("End");
    assert.match(await visitor.fen(), /2PP4.* b KQkq/);
    assert.match(await visitor.shared("PGN"), /1\. d4 -- 2\. c4/);
  },
  NO_ENGINE,
);

visit(
  "variations are made, promoted and deleted, and a link restores the position",
  async (visitor, page) => {
    await visitor.open(analysis("chess", { moves: "e4 e5 Nf3" }));
    await page.locator(".moves").getByText("e4").click();
    await visitor.fen();
    await visitor.click("c7", "c5");
    await visitor.countMoves(4);
    const [link, fen] = [await visitor.shared("Link"), await visitor.fen()];
    await visitor.button("Comment").click();
    await page.getByLabel("Comment", { exact: true }).fill("Sharper");
    await visitor.answer("Make main line");
    assert.match(await visitor.shared("PGN"), /1\. e4 c5 \{ Sharper \} \( 1\.\.\. e5 2\. Nf3 \)/);
    await page.locator(".moves").getByText("e5").click({ button: "right" });
    await visitor.answer("Delete from here");
    assert.equal((await page.$$(".moves .move")).length, 2);
    await visitor.open(link);
    assert.equal(await visitor.fen(), fen);
  },
  NO_ENGINE,
);

visit(
  "a record with a thousand levels of variations goes in and out",
  async (visitor) => {
    await visitor.open(analysis("chess"));
    const shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"];
    const text = Array.from({ length: 1000 }, (_, ply) => `${shuffle[ply % 4]} ${["a6", "a3"][ply % 2]} (`).join(" ");
    await visitor.through(() => visitor.paste(`1. ${text} Nc3 ${")".repeat(1000)} *`));
    assert.equal((await visitor.shared("PGN")).match(/\(/g).length, 1000);
  },
  NO_ENGINE,
);

visit("among many seats, the bar has each one's share, and a line can be followed", async (visitor, page) => {
  await visitor.open(analysis("4pc-ffa"));
  await page.waitForSelector(".line:nth-child(3) .move:nth-of-type(2)");
  const shares = (await page.getAttribute(".bar", "aria-label")).match(/\d+/g).map(Number);
  assert.equal(shares.length, 4);
  assert.ok(Math.abs(shares.reduce((a, b) => a + b) - 100) <= 2);
  // The lines change as the search goes on, so a move is found and clicked in one step.
  await visitor.until(() => {
    const move = document.querySelector(".line .move:nth-of-type(2)");
    move?.click();
    return move;
  });
  await visitor.countMoves(2);
  assert.match(await visitor.shared("PGN"), /\[Variant "FFA"\]/);
});

visit("neither a click nor the focus is lost to what the engine draws meanwhile", async (visitor, page) => {
  /** Holds the mouse down on something while `act` has the page drawn anew. */
  const clickAcross = async (locator, act) => {
    await locator.hover();
    await page.mouse.down();
    await act();
    await page.mouse.up();
    await visitor.fen();
  };
  // As the end of a review does, it has the position shown again.
  const refresh = () => page.getByLabel("Engine").evaluate((it) => it.dispatchEvent(new Event("change")));
  const newLines = () => refresh().then(() => page.waitForSelector(".line"));
  const current = () => page.locator(".move[aria-current]").allInnerTexts();

  await visitor.open(analysis("chess", { moves: "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#" }));
  const review = () => visitor.button("Review").evaluate((it) => it.click());
  const reviewed = () => visitor.until(() => document.querySelector(".fault") && !/Stop/.test(document.body.innerText));
  await clickAcross(page.locator(".moves").getByText("e5"), () => review().then(reviewed));
  assert.deepEqual(await current(), ["e5"]);

  const blunders = page.getByTitle("Black: 1 blunder");
  await clickAcross(blunders, newLines);
  assert.deepEqual(await current(), ["Nf6??"]);
  await blunders.focus();
  await newLines();
  assert.ok(await blunders.evaluate((it) => it === document.activeElement));

  await visitor.open(analysis("janggi"));
  await clickAcross(visitor.button("Pass"), newLines);
  assert.equal((await visitor.moves()).length, 1);
});
