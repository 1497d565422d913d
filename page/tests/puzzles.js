// Puzzles, reasons in a review, and the evaluation taken apart.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { PROGRAM } from "./browser.js";
import { MARKUP, NO_ENGINE, analysis, visit } from "./fixture.js";

const FORK = "4k3/8/q7/3N4/8/8/4P3/4K3 w - - 0 1";
const puzzle = (query) => `#/puzzles/chess?${new URLSearchParams(query)}`;

visit("a puzzle refuses a wrong move, answers a right one, and goes on to analysis", async (visitor, page) => {
  await visitor.open(puzzle({ fen: FORK, moves: "d5c7 e8d7 c7a6" }));
  await visitor.sees(".puzzle", "White to move and win");
  await visitor.click("e2", "e4");
  await visitor.sees(".puzzle", "e4 is not it");
  assert.deepEqual([await visitor.fen(), await visitor.moves()], [FORK, []]);
  await visitor.click("d5", "c7");
  await visitor.countMoves(2);
  await visitor.click("c7", "a6");
  await visitor.sees(".puzzle", "Solved!");
  assert.deepEqual(await visitor.moves(), ["Nc7+", "Kd7", "Nxa6"]);
  await page.locator("#heading nav").getByText("Analyse").click();
  await visitor.button("Review").click();
  await page.locator(".round .move", { hasText: "Nc7+" }).locator(".reviewed.glyph1").click();
  await visitor.sees(
    ".reason",
    "It forks the king on e8 and the queen on a6, wins a queen, and is the only good move.",
  );
  await visitor.until(() => !document.body.innerText.includes("Stop"));
  assert.match(await visitor.exported(), /^1\. Nc7\+! \{ anyboard: It forks /);

  for (const moves of ["d5c7 e8e6", MARKUP]) {
    await visitor.open(puzzle({ fen: FORK, moves }));
    assert.match(await visitor.text(".failure"), /Move \d of the list/);
  }
});

visit("the engine makes a puzzle on an unfamiliar board, and shows its solution", async (visitor) => {
  await visitor.open("#/rules/space-hex61");
  await visitor.tab("Puzzles");
  await visitor.sees(".puzzle", "to move and win");
  const moves = new URLSearchParams((await visitor.address()).split("?")[1]).get("moves").split(" ");
  for (let plies = 1; plies <= moves.length; plies += 2) {
    await visitor.button("Show").click();
    await visitor.countMoves(Math.min(plies + 1, moves.length));
  }
  await visitor.sees(".puzzle", "That is the solution.");
});

visit(
  "each piece shows the worth that the command gives it",
  async (visitor, page) => {
    await visitor.open(analysis("chess", { fen: FORK }));
    await page.getByLabel("What each piece is worth").check();
    await visitor.sees(".terms", "material");
    const { pieces } = JSON.parse(execFileSync(PROGRAM, ["eval", "--fen", FORK, "--json"]));
    const worths = pieces
      .filter(({ cp }) => cp !== null)
      .map((it) => `${it.cell} is worth ${(it.cp / 100).toFixed(2)} pawns`);
    assert.deepEqual([worths.length, await visitor.attributes(".badge", "aria-label")], [3, worths]);
    await page.getByLabel("What each piece is worth").uncheck();
    assert.equal(await page.locator(".badge").count(), 0);
  },
  NO_ENGINE,
);
