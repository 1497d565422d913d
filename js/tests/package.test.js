// The package as its users call it. ANYBOARD is the native program, which it must agree with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { Analyser, Position, games, readGames, recordOf, writeGame } from "../src/index.js";

const PROGRAM = process.env.ANYBOARD ?? fileURLToPath(new URL("../../target/debug/anyboard", import.meta.url));
const native = (...words) => JSON.parse(execFileSync(PROGRAM, [...words, "--json"], { encoding: "utf8" }));
const CAMELS = 'version = 1\nextends = "chess"\npieces.N = { name = "camel", moves = "C" }';

test("every game is played as the native program plays it", () => {
  assert.deepEqual(
    games().sort(),
    native("games")
      .map(({ name }) => name)
      .sort(),
  );
  for (const game of games()) {
    const position = new Position(game);
    for (let ply = 0; ply < 30 && !position.isGameOver(); ply++) {
      const moves = position.legalMoves();
      position.play(moves[(7 + 31 * ply) % moves.length]);
    }
    assert.deepEqual(position.state(), native("show", "-g", game, "--moves", position.moves.join(" ")), game);
    assert.equal([...readGames(writeGame(recordOf(position)))][0].end.fen(), position.fen(), game);
  }
  assert.equal(new Position().perft(4), 197281);
});

test("a search counts the nodes that the native program counts, with each kind of net", async () => {
  const analyser = new Analyser();
  for (const game of [
    "chess",
    "glinski",
    "4pc-ffa",
    "shogi",
    "tavreli",
    "flipello",
    "queen-corner",
    "space-hex61-3p",
  ]) {
    const ours = await analyser.analyse(new Position(game), { nodes: 5000 });
    const theirs = native("analyse", "-g", game, "--nodes", 5000, "--hash", 16);
    assert.deepEqual([ours.nodes, ours.lines], [theirs.nodes, theirs.lines], game);
  }
  analyser.close();
});

test("a search knows the moves so far, can be stopped, and leaves its analyser usable", async () => {
  const [analyser, stop, position] = [new Analyser(), new AbortController(), Position.fromDefinition(CAMELS)];
  position.play("Nc4");
  const stopped = analyser.analyse(position, {
    signal: stop.signal,
    onDepth: ({ depth }) => depth === 5 && stop.abort(),
  });
  const refused = analyser.analyse(position, { depth: NaN });
  const next = analyser.analyse(position, { depth: 2, moves: ["Nf5"] });
  position.undo();
  assert.equal((await stopped).depth, 5);
  await assert.rejects(refused, { code: "argument", message: /depth must be a whole number/ });
  assert.equal((await next).bestmove, "g8f5");
  await assert.rejects(analyser.analyse(position, { signal: AbortSignal.abort() }), { name: "AbortError" });
  await assert.rejects(analyser.analyse(position, { dept: 2 }), /no option dept/);
  await assert.rejects(analyser.analyse(position, { onDepth: () => assert.fail("thrown") }), /thrown/);
  const endless = analyser.analyse(position, { depth: 100, onDepth: () => analyser.close() });
  assert.equal((await endless).depth, 1);
});

test("records keep their comments and variations, and a broken one loses no other", () => {
  const text = '[White "Åsa"]\n\n1. e4 {best} (1. d4) e5 *\n\n1. e4 Ke3 *\n\n1. c4 *';
  const errors = [];
  const read = [...readGames(gzipSync(text), { onError: (error) => errors.push(error) })];
  assert.deepEqual(
    read.map(({ end }) => end.moves),
    [["e2e4", "e7e5"], ["c2c4"]],
  );
  assert.match(errors[0].message, /^game 2, line 5/);
  assert.match(writeGame(read[0]), /Åsa.*1\. e4 \{ best \} \( ?1\. d4 ?\) 1\.\.\. e5/s);
  assert.throws(() => [...readGames(text)], { code: "record" });
  assert.throws(() => writeGame({ ...read[1], tags: { 'a"]': "" } }), /name of a tag/);
});

test("bad input is refused with its cause, and changes nothing", () => {
  const position = new Position();
  assert.throws(() => new Position("xianqi"), { code: "unknown-game", message: /did you mean xiangqi/ });
  assert.throws(() => Position.fromDefinition("version = 1\nextends = 3"), {
    code: "definition",
    message: /my-game:2/,
  });
  assert.throws(() => Position.fromIni("[a:chess]", "b"), /no variant 'b'/);
  assert.throws(() => position.play("e2e5"), { code: "move", message: /cannot go to e5/ });
  assert.throws(() => position.setFen("8/8"), { code: "fen" });
  assert.throws(() => position.play(12), TypeError);
  assert.throws(() => position.perft(65), { code: "limit" });
  assert.throws(() => position.svg({ seat: "x" }), /no seat 'x'/);
  assert.deepEqual([position.fen(), position.undo()], [position.game.start, undefined]);
});
