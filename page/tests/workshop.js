// Inventing a game, and playing it by links.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

import { PROGRAM, Visitor, dataFile } from "./browser.js";
import { MARKUP, NO_ENGINE, browser, visit } from "./fixture.js";

const packed = (name, text) => `${name}~${deflateRawSync(text).toString("base64url")}`;
const CAMELS = 'version = 1\nextends = "chess"\n[pieces]\nN = { name = "camel", moves = "C" }\n';

async function write(visitor, text) {
  await visitor.page.getByLabel("Definition").fill(text);
  await visitor.until(() => document.querySelector(".workshop[aria-busy=false]"));
}

visit("the workshop draws a definition as it is typed, marks its mistakes, and plays it", async (visitor, page) => {
  await visitor.open("#/");
  await visitor.through(() => page.getByText("Invent a game").click());
  const reach = (name) => page.locator("figure", { hasText: name }).locator(".quiet-reach").count();
  assert.equal(await reach("Camel"), 8);

  await write(visitor, CAMELS.replace("moves", "mvoes"));
  assert.deepEqual(await page.locator(".gutter .wrong").allInnerTexts(), ["4"]);
  assert.match(await visitor.text(".problems"), /Line 4.*mvoes/s);
  assert.deepEqual([await visitor.button("Play").isDisabled(), await reach("Camel")], [true, 8]);
  await visitor.button("Line 4").click();
  assert.match(
    await page.evaluate(() => document.activeElement.value.slice(document.activeElement.selectionStart)),
    /^N =/,
  );

  await write(visitor, 'version = 1\nextends = "glinski"\npieces.N = { name = "prince", moves = "NW" }');
  assert.deepEqual([await reach("Prince"), await page.locator(".preview > .board [data-cell]").count()], [18, 91]);
  await visitor.click("f5");
  assert.deepEqual(await visitor.attributes(".preview > .board .mark.target", "data-mark"), ["f6"]);
  await visitor.reload();
  assert.match(await page.getByLabel("Definition").inputValue(), /prince/);

  await visitor.through(() => visitor.button("Play").click());
  await visitor.click("d1", "e2");
  await visitor.countMoves(2);
  const record = await visitor.shared("PGN");
  assert.match(record, /\[Variant "my-game"\].*Nde2/s);
  await page.locator("#heading nav").getByText("Analyse").click();
  await visitor.through(() => visitor.paste(record));
  assert.equal((await visitor.moves())[0], "Nde2");
  await visitor.open("#/");
  await visitor.until(() => document.querySelector(".saved img").naturalWidth > 0);
});

visit("a draft that was stored in version 1 opens, and a link's game takes no draft's place", async (visitor, page) => {
  await visitor.open("#/");
  const stored = readFileSync(dataFile("draft-v1.json"), "utf8");
  await page.evaluate((text) => localStorage.setItem("anyboard.draft.sample", text), stored);
  await visitor.open(`#/workshop/${packed("zebras", CAMELS)}`);
  await write(visitor, `${CAMELS}# changed`);
  await visitor.through(() => page.locator(".drafts a").click());
  assert.equal(await page.getByLabel("Definition").inputValue(), JSON.parse(stored).text);
  assert.equal(await page.locator(".drafts li").count(), 1);
});

visit("two people play their own game by sending links", async (ada, page) => {
  const bob = await Visitor.arrive(browser, ada.server);
  const link = async (visitor, moves) => {
    await visitor.until((it) => document.querySelector(".by-link textarea")?.value.endsWith(it), moves);
    return visitor.page.getByLabel("Link to send").inputValue();
  };
  try {
    await ada.open(`#/workshop/${packed("camels", CAMELS)}`);
    await ada.through(() => ada.button("Play by link").click());
    await ada.click("b1", "c4");
    await bob.open(await link(ada, "b1c4"));
    const [[, a1], [, a8]] = [await bob.centre("a1"), await bob.centre("a8")];
    assert.ok(a8 > a1, "the board is turned to the seat that is to move");
    await bob.click("g8", "f5");
    await ada.open(await link(bob, "g8f5"));
    assert.deepEqual(await ada.moves(), ["Nc4", "Nf5"]);
    await ada.button("Resign").click();
    await ada.answer("Resign");
    const last = await link(ada, "resign%3Aw");
    await bob.open(last);
    await bob.sees(".status.over", "Black won");
    await ada.open("#/");
    assert.equal(await page.locator(".saved li").count(), 1);
    const game = decodeURIComponent(/by-link\/([^?]*)/.exec(last)[1]);
    assert.match(execFileSync(PROGRAM, ["moves", "-g", game], { encoding: "utf8" }), /^b1c4$/m);
  } finally {
    await bob.leave();
  }
});

visit(
  "a link's text stays text, and its size and work are limited",
  async (visitor, page) => {
    const text = JSON.stringify(MARKUP);
    const marked = packed(
      "marked",
      `${CAMELS.replace('"camel"', text)}`.replace("[pieces]", `summary = ${text}\n[pieces]`),
    );
    for (const view of ["rules", "workshop", "by-link"]) {
      await visitor.open(`#/${view}/${marked}`);
      assert.equal((await page.$$("main img")).length, 0);
      if (view !== "by-link") await visitor.sees("figcaption", MARKUP);
    }
    const cases = {
      [`rules/${packed("bomb", "#".repeat(5e6))}`]: /at most 65536 bytes/,
      [`workshop/${packed("bomb", "#".repeat(5e6))}`]: /at most 65536 bytes/,
      [`rules/long~${"A".repeat(20_000)}`]: /at most 16384 bytes/,
      [`rules/${packed("cut", CAMELS).slice(0, -12)}`]: /damaged or cut short/,
      [`workshop/${packed("cut", CAMELS).slice(0, -12)}`]: /damaged or cut short/,
      [`rules/${packed("<b>", CAMELS)}`]: /has a name of 1 to 40/,
      [`rules/${packed("file", 'version = 1\nextends = "games/chess.toml"')}`]: /only a definition that is a file/,
      [`by-link/chess?moves=${"g1f3+g8f6+f3g1+f6g8+".repeat(501)}`]: /at most 2000 moves/,
      [`analysis/amazons?fen=${"1Q4Q3/4Q3Q1/Q9/3Q3Q2/9Q/1Q3Q4/8Q1/2Q7/6Q3/q3Q4Q"}`]: /at most 6000 moves/,
      [`by-link/chess?fen=${"8".repeat(70_000)}`]: /at most 65536 characters/,
      [`by-link/chess?moves=${encodeURIComponent(MARKUP)}`]: /Move 1 of the link/,
    };
    for (const [address, message] of Object.entries(cases)) {
      await visitor.open(`#/${address}`);
      assert.match(await visitor.text(".failure"), message);
    }
  },
  NO_ENGINE,
);
