// Games that are given with -g.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { MARKUP, visit } from "./fixture.js";

const folder = mkdtempSync(join(tmpdir(), "anyboard-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function ownGame() {
  const text = JSON.stringify(MARKUP);
  const seat = (letter, facing) =>
    `{ letter = "${letter}", name = ${JSON.stringify(letter + MARKUP)}, facing = ${facing} }`;
  const lines = [
    ...["version = 1", 'extends = "chess"', `summary = ${text}`, `rules = ${text}`],
    `seats = [${seat("w", 90)}, ${seat("b", 270)}]`,
    `pieces.N = { name = ${text}, moves = "NW" }`,
  ];
  writeFileSync(join(folder, "mine.toml"), lines.join("\n"));
  writeFileSync(join(folder, "heir.toml"), 'version = 1\nextends = "mine.toml"');
  writeFileSync(join(folder, "more.ini"), "[../Up:chess]\npass = true");
  return ["-g", folder];
}

visit(
  "a user's game needs no page code, and its names stay text",
  async (visitor, page) => {
    await visitor.open("#/");
    assert.equal(await visitor.text("[data-game=mine] p"), MARKUP);
    await visitor.until(() => document.querySelector("[data-game=mine] img").naturalWidth > 0);
    await visitor.open("#/rules/mine");
    assert.equal(await page.locator("figure", { hasText: MARKUP }).locator(".quiet-reach").count(), 12);
    await visitor.open("#/play/mine");
    await visitor.click("g1", "f3");
    await visitor.countMoves(2);
    assert.equal(await visitor.text("[data-seat=w] b"), `w${MARKUP}`);
    await visitor.button("Share").click();
    assert.match(await page.getByLabel("PGN").inputValue(), /\[Variant "mine"\]/);
    assert.equal((await page.$$("main img")).length, 0);
    await visitor.open("#/analysis/heir?moves=e4+e5+g1g2");
    assert.match(await visitor.text(".failure"), /Move 3/);
    await visitor.open("#/analysis/heir?moves=g3+e5+g1g2");
    assert.equal((await visitor.moves()).length, 3);
    await visitor.open("#/analysis/..%2FUp?moves=pass");
    assert.deepEqual(await visitor.moves(), ["pass"]);
  },
  { flags: ownGame },
);
