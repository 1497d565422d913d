// The winning cells of the logic games, against `anyboard solve`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { PROGRAM } from "./browser.js";
import { BY_TOUCH, NO_ENGINE, analysis, visit } from "./fixture.js";

/** A puzzle, a size and some moves. */
const CASES = [
  ...["queen", "rook", "king", "knight"].map((piece) => [`${piece}-corner`, "8x8", ""]),
  ["queen-corner", "8x8", "b1b2"],
  ["knight-camel", "8x8", ""],
  ["knight-camel", "8x8", "a1b4"],
  ["knight-camel", "9x8", ""],
  ["knight-camel", "9x8", "a1d2"],
  ["knight-walk", "8x8", ""],
  ["knight-walk", "7x7", ""],
  ["knight-walk", "7x7", "N@b1 b1c3"],
  ["cats-mouse", "6x6", ""],
  ["cats-mouse", "6x6", "M@c3 C@a1,C@f6"],
  ["dawson", "8", ""],
  ["dawson-misere", "8", ""],
];

function solve(puzzle, size, ...flags) {
  return JSON.parse(execFileSync(PROGRAM, ["solve", puzzle, "--size", size, "--json", ...flags], { encoding: "utf8" }));
}

/** The cells that the first clicks of these moves land on. */
const cellsOf = (moves = []) => new Set(moves.map(({ move }) => /[a-z]\d+(?=,|$)/.exec(move)[0]));
const badges = async (visitor, style) => (await visitor.attributes(`.badge${style}`, "data-badge")).sort();

async function showCells(visitor, address) {
  await visitor.open(address);
  await visitor.page.getByLabel(/Show winning/).check();
  await visitor.sees(".verdict", "With best play");
}

visit(
  "the marks are those of `solve` in all nine logic games",
  async (visitor) => {
    for (const [puzzle, size, moves] of CASES) {
      const [game, solved] = [`${puzzle}-${size}`, solve(puzzle, size, "--moves", moves)];
      const legal = execFileSync(PROGRAM, ["moves", "-g", game, "--moves", moves], { encoding: "utf8" });
      const [won, drawn] = [cellsOf(solved.winning), cellsOf(solved.drawing)];
      const all = [...cellsOf(legal.match(/\S+/g).map((move) => ({ move })))].sort();
      const styleOf = (cell) => (won.has(cell) ? "wins" : drawn.has(cell) ? "draws" : "loses");
      await showCells(visitor, analysis(game, { moves }));
      for (const style of ["wins", "draws", "loses"]) {
        const wanted = all.filter((cell) => styleOf(cell) === style);
        assert.deepEqual(await badges(visitor, `.${style}`), wanted, `${game} ${moves}: ${style}`);
      }
      const names = puzzle === "cats-mouse" ? ["Mouse", "Cats"] : ["White", "Black"];
      const end = { first: `a win for ${names[0]}`, second: `a win for ${names[1]}`, none: "a draw" }[solved.winner];
      assert.match(await visitor.text(".verdict"), new RegExp(end), game);
      if (!/corner|walk/.test(puzzle)) continue;
      const [piece] = puzzle.endsWith("corner") ? await visitor.attributes("[data-piece]", "data-piece") : [];
      const lost = solved.lost.filter((cell) => cell !== piece).sort();
      assert.deepEqual(await badges(visitor, ":is(.wins, .later)"), lost, game);
    }
  },
  NO_ENGINE,
);

visit(
  "the goal is marked, and wins only for the seat whose goal it is",
  async (visitor) => {
    for (const [moves, isMarked] of [
      ["", false],
      ["a1b4", true],
    ]) {
      await showCells(visitor, analysis("knight-camel", { moves }));
      assert.equal((await badges(visitor, ".later")).includes("h8"), isMarked);
    }
    await visitor.open(analysis("rook-corner-6x4"));
    assert.deepEqual(await visitor.attributes(".mark.goal", "data-mark"), ["f4"]);
    assert.match(await visitor.text(".outcomes"), /who brings the shared rook to the corner wins/);
  },
  NO_ENGINE,
);

visit(
  "pieces are placed while the marks show, and cats step in any order",
  async (visitor) => {
    const pieces = async () => (await visitor.attributes("[data-piece]", "data-piece")).sort();
    await showCells(visitor, analysis("knight-walk"));
    await visitor.tap("d4");
    await visitor.countMoves(1);
    assert.deepEqual(await pieces(), ["d4"]);

    await showCells(visitor, analysis("cats-mouse-5x5"));
    for (const [count, cells] of [["c3"], ["e3", "a3"]].entries()) {
      await visitor.tap(...cells);
      await visitor.countMoves(count + 1);
      await visitor.sees(".verdict", "With best play");
    }
    assert.deepEqual(await pieces(), ["a3", "c3", "e3"]);

    await visitor.open(analysis("cats-mouse-5x5", { fen: "c3c/5/2M2/5/c4 b - - 0 1" }));
    await visitor.tap("e5", "e4", "a5", "b5", "a1", "a2");
    await visitor.countMoves(1);
    assert.deepEqual(await pieces(), ["a2", "b5", "c3", "e4"]);
  },
  BY_TOUCH,
);
