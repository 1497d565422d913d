// node bench.js ANYBOARD FFISH: the package against ffish.js, given by its folder, and against the native program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { resolve } from "node:path";

import { Analyser, Position } from "./src/index.js";

const [program, folder] = process.argv.slice(2);
const [ROUNDS, NODES] = [7, 500_000];

// Its loader would hand `fetch` a path.
const { fetch } = globalThis;
delete globalThis.fetch;
const ffish = createRequire(import.meta.url)(resolve(folder));
await new Promise((resolve) => (ffish.onRuntimeInitialized = resolve));
globalThis.fetch = fetch;

/** ffish.js has no perft of its own. Like ours, this one only counts the last ply. */
function theirPerft(board, depth) {
  if (depth === 1) return board.numberLegalMoves();
  let nodes = 0;
  for (const move of board.legalMoves().split(" ").filter(Boolean)) {
    board.push(move);
    nodes += theirPerft(board, depth - 1);
    board.pop();
  }
  return nodes;
}

function timed(count) {
  const start = performance.now();
  return { nodes: count(), time: performance.now() - start };
}

async function row(name, ratio) {
  // The first round waits for the optimising compiler.
  const ratios = [];
  for (let round = 0; round <= ROUNDS; round++) ratios.push(await ratio());
  const sorted = ratios.slice(1).sort((a, b) => a - b);
  const [median, least, most] = [sorted[ROUNDS >> 1], sorted[0], sorted.at(-1)].map((it) => it.toPrecision(3));
  console.log(`| ${name} | ${median} (${least} to ${most}) |`);
}

console.log("| Under Node | Ratio |\n|---|---|");
for (const game of ["chess", "xiangqi", "shogi"]) {
  const [position, board] = [new Position(game), new ffish.Board(game)];
  await row(`\`${game}\`, perft 4 / ffish.js`, () => {
    const [ours, theirs] = [timed(() => position.perft(4)), timed(() => theirPerft(board, 4))];
    assert.equal(ours.nodes, theirs.nodes);
    return theirs.time / ours.time;
  });
}
for (const game of ["chess", "xiangqi", "shogi", "space-hex91", "glinski", "4pc-teams"]) {
  const [position, analyser] = [new Position(game), new Analyser()];
  await row(`\`${game}\`, search / native`, async () => {
    const flags = ["analyse", "-g", game, "--nodes", NODES, "--hash", 16, "--json"];
    const native = JSON.parse(execFileSync(program, flags, { encoding: "utf8" }));
    const ours = await analyser.analyse(position, { nodes: NODES });
    analyser.close();
    assert.deepEqual([ours.nodes, ours.pv], [native.nodes, native.pv]);
    return ours.nps / native.nps;
  });
}
