// What must work in every game, with no knowledge of any.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { PROGRAM } from "./browser.js";
import { NO_ENGINE, visit } from "./fixture.js";

const GAMES = execFileSync(PROGRAM, ["games"], { encoding: "utf8" }).match(/^\S+/gm);

/** Makes a move as a stranger to the game would: by clicking pieces until one shows where it may go. */
async function clickAnyMove(visitor) {
  const { page } = visitor;
  const [offer] = await page.$$(".status button");
  if (offer) return offer.click();
  const targets = () => visitor.attributes(".mark.target, .mark.capture", "data-mark");
  const pieces = [...(await visitor.attributes(".hand button", "data-step")), ...(await piecesFromFront(visitor))];
  while ((await targets()).length === 0) await visitor.click(pieces.shift() ?? assert.fail("no piece can move"));
  while ((await page.$$(".moves .move")).length === 0) {
    const [choice] = await page.$$(".chooser button");
    if (choice) await choice.click();
    else await visitor.click((await targets())[0]);
  }
}

/** The pieces of the seat at the bottom, the foremost first. */
function piecesFromFront({ page }) {
  return page.$$eval("[data-piece]", (pieces) => {
    const rank = (piece) => piece.getBoundingClientRect().y + (piece.querySelector("[href^='#piece-0-']") ? 0 : 1e6);
    return pieces.sort((a, b) => rank(a) - rank(b)).map((piece) => piece.dataset.piece);
  });
}

visit(
  "every game opens, and takes a move by clicks",
  async (visitor) => {
    for (const game of GAMES) {
      await visitor.open(`#/analysis/${game}`);
      const before = await visitor.fen();
      await clickAnyMove(visitor).catch((cause) => assert.fail(`${game}: ${cause.message}`));
      await visitor.countMoves(1);
      assert.notEqual(await visitor.fen(), before, game);
    }
  },
  NO_ENGINE,
);

visit("the gallery lists every game, and finds them by their words", async (visitor, page) => {
  await visitor.open("#/");
  const shown = () => visitor.attributes(".card:not([hidden])", "data-game");
  assert.deepEqual([...new Set(await shown())].sort(), GAMES.toSorted());
  await visitor.until(() => document.querySelector(".card img").naturalWidth > 0);
  const search = page.getByRole("searchbox");
  await search.fill("six hexagonal");
  assert.deepEqual(await shown(), ["space-hex127-6p"]);
  await search.fill("zzz");
  assert.match(await visitor.text(".nothing"), /No game matches/);
  await search.fill("RADIAL61");
  await visitor.through(() => search.press("Enter"));
  assert.equal((await page.$$("[data-cell]")).length, 61);
});

visit("the rules show how each piece moves", async (visitor, page) => {
  await visitor.open("#/rules/chess");
  assert.equal((await page.$$(".diagrams:not(.zones) .board")).length, 6);
  const marks = (name, style) => page.locator("figure", { hasText: name }).locator(`.mark.${style}`).count();
  assert.deepEqual([await marks("Knight", "quiet-reach"), await marks("Pawn", "capture-reach")], [8, 2]);
  assert.ok((await page.$$(".prose p")).length > 1);
});

visit("the arrow keys reach every cell of every board, however it is turned", async (visitor, page) => {
  await visitor.open("#/rules/chess");
  const unreached = await page.evaluate(async (games) => {
    const [{ Session }, { readGame }, { nextSpot, spotsOf }] = await Promise.all(
      ["engine/session", "engine/replies", "board/geometry"].map(
        (name) => import(new URL(`${name}.js`, location.href)),
      ),
    );
    const session = new Session(new AbortController().signal);
    const ways = [0, 1, 2, 3].map((way) => ({ x: [1, 0, -1, 0][way], y: [0, 1, 0, -1][way] }));
    const faults = [];
    for (const name of games) {
      const game = readGame(
        await session.exchange([`setoption name UCI_Variant value ${name}`, "describe"], "describeok"),
      );
      for (const { facing } of game.armies.slice(0, 3)) {
        const spots = [...spotsOf(game, 90 - facing).values()];
        const reached = new Set(spots.slice(0, 1));
        for (const spot of reached) for (const way of ways) reached.add(nextSpot(spots, spot, way));
        if (reached.size < spots.length) faults.push(`${name} at ${facing}`);
      }
    }
    return faults;
  }, GAMES);
  assert.deepEqual(unreached, []);
});

visit("an address that leads nowhere says why", async (visitor) => {
  const cases = {
    "#/play/chesss": /did you mean chess\?/,
    "#/play/..%2Fgames%2Fchess.toml": /Unknown game/,
    "#/game/none": /no such game/,
    "#/constructor": /no such page/,
    "#/analysis/chess?fen=8/8": /Bad FEN/,
    "#/analysis/chess?moves=e4+e4": /Move 2 of the link/,
  };
  for (const [address, message] of Object.entries(cases)) {
    await visitor.open(address);
    assert.match(await visitor.text(".failure"), message);
  }
});
