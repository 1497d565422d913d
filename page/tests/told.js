// What a player needs to be told.

import assert from "node:assert/strict";

import { NO_ENGINE, analysis, visit } from "./fixture.js";

/** Twelve pieces on d4. */
const TOWER = "k7/8/8/8/3(rrbbnRRBBNNQ)4/8/8/7K w";

visit(
  "an imported game shows its players, result, date and glyphs, at the board and in the gallery",
  async (visitor, page) => {
    await visitor.open(analysis("chess"));
    const tags = '[Event "Club"]\n[Date "2020.01.02"]\n[White "Ann"]\n[Black "Bob"]\n[Result "1/2-1/2"]';
    await visitor.through(() => visitor.paste(`${tags}\n\n1. e4 $22 e5 $14 $139 2. Nf3 $133 $44 1/2-1/2`));
    assert.match(await visitor.text(".about"), /Ann – Bob\s+½–½\s+Club · 2020\.01\.02/);
    const comments = [
      "White is in zugzwang",
      "Black is in severe time trouble",
      "Black has moderate counterplay; White has enough compensation",
    ];
    assert.deepEqual(await page.locator(".comment").allInnerTexts(), comments);
    await visitor.open(analysis("chess"));
    await visitor.type("d4");
    await visitor.open("#/");
    const [own, imported] = await page.locator(".saved li").allInnerTexts();
    assert.match(own, /^Chess · Analysis\s+d4\n/);
    assert.match(imported, /Ann – Bob\s+½–½ · Club · 2020\.01\.02\s+e4 e5 Nf3/);
  },
  NO_ENGINE,
);

visit(
  "the reason for a move outlasts the replies",
  async (visitor) => {
    await visitor.open(analysis("astronomical", { moves: "@1 @1 @1 @1 @1 @1 @1" }));
    await visitor.sees(".why", /Moon enters Leo: .*conjunction with Sun \(same sign\) -12/);
    await visitor.sees(".notes", "Moon in Leo, Mercury in Virgo");
    await visitor.tab("Rules");
    assert.match(await visitor.text(".prose"), /sextile they are two signs apart/);

    const fen = "s49,7/8/8/8/8/8/8/8/8/3,r9,4/8/1,R9,6/8/8/8/S81,7 w";
    await visitor.open(analysis("rithmomachia", { fen, moves: "b5c6 a16a13" }));
    await visitor.sees(".why", /encounter/);
  },
  NO_ENGINE,
);

visit(
  "dice say what they allow, and why one must pass",
  async (visitor, page) => {
    await visitor.open(analysis("chaturaji", { moves: "@35" }));
    await visitor.sees(".notes", "Dice allow: knight (3), king or pawn (5)");
    assert.deepEqual(await visitor.attributes(".moves .die", "aria-label"), ["die 3", "die 5"]);
    assert.doesNotMatch(await visitor.text(".moves"), /@/);
    await visitor.open(analysis("chaturaji", { moves: "@44" }));
    await visitor.sees(".notes", "Must pass: Red has no rook that can move");
    await visitor.button("Pass").click();
    await visitor.sees(".why", "Red has no rook that can move");

    await visitor.button("Throw").click();
    await visitor.countMoves(3);
    assert.equal(await page.evaluate(() => document.activeElement.closest(".board")), null);
    await page.keyboard.press("ArrowLeft");
    await visitor.sees(".status", "Green to throw");
  },
  NO_ENGINE,
);

visit(
  "a chooser names its choices, the likeliest first",
  async (visitor, page) => {
    const labels = async (game, fen, ...cells) => {
      await visitor.open(analysis(game, { fen }));
      await visitor.click(...cells);
      return page.locator(".chooser b").allInnerTexts();
    };
    assert.deepEqual(await labels("chess", "4k3/1P6/8/8/8/8/8/4K3 w - - 0 1", "b7", "b8"), [
      "Queen",
      "Rook",
      "Bishop",
      "Knight",
    ]);
    assert.deepEqual(await labels("space-square64", "4k3/8/8/8/8/8/8/4K2R w w - 0 1", "e1", "f1"), [
      "No castling",
      "Castle: rook h1 to e1",
    ]);
    assert.deepEqual(await labels("shogi", "k8/9/9/4P4/9/9/9/9/K8 w", "e6", "e7"), ["No promotion", "Promoted pawn"]);
    const heights = Array.from({ length: 11 }, (_, index) => `Top ${index + 1}`);
    assert.deepEqual(await labels("tavreli", TOWER, "d4", "d5"), ["All 12", ...heights]);
  },
  NO_ENGINE,
);

visit(
  "every route of a chain can be clicked, and none is played before the clicks settle it",
  async (visitor) => {
    const routes = { "d2 d4 b4 b2": "1K6/8 b", "b4 d4 d2 b2": "1K6/8 b", "d2 d4 b4 b1": "8/1K6 b" };
    for (const [route, end] of Object.entries(routes)) {
      await visitor.open(analysis("tama", { fen: "7p/8/8/8/2p5/1p1p4/1Kp5/8 w" }));
      await visitor.click("b2");
      for (const cell of route.split(" ")) {
        assert.deepEqual(await visitor.moves(), [], route);
        await visitor.click(cell);
      }
      await visitor.countMoves(1);
      assert.ok((await visitor.fen()).includes(end), route);
    }
  },
  NO_ENGINE,
);

visit("the rules draw zones, and put no pawn in a corner", async (visitor, page) => {
  await visitor.open("#/rules/xiangqi");
  const palace = page.locator(".zones figure", { hasText: "Palace" }).locator(".mark.zone");
  assert.equal(await palace.count(), 9);
  for (const game of ["space-diamond85", "space-triangle64", "space-hex91", "space-radial61"]) {
    await visitor.open(`#/rules/${game}`);
    await visitor.sees(".zones", "Last horizon");
    const board = page.locator("figure", { hasText: "Pawn" }).locator(".board");
    const [whole, pawn] = [
      await board.locator(".cells").boundingBox(),
      await board.locator("[data-piece]").boundingBox(),
    ];
    assert.ok(pawn.y + pawn.height < whole.y + 0.85 * whole.height, game);
    assert.ok((await board.locator(".capture-reach").count()) > 0, game);
  }
});

visit("the gallery has titles, begins with games for two, and keeps its search", async (visitor, page) => {
  await visitor.open("#/");
  const cards = await page.$$eval(".card", (all) =>
    all.map((it) => [it.dataset.game, it.querySelector("h3").innerText]),
  );
  assert.equal(new Set(cards.map(([, title]) => title)).size, new Set(cards.map(([game]) => game)).size);
  assert.deepEqual(
    cards.filter(([, title]) => /^\d|^Space[- ][a-z]/.test(title)),
    [],
  );
  const seats = await page.$$eval(".cards", (all) => all.map((it) => it.innerText.match(/\d(?= seats ·)/g) ?? []));
  assert.deepEqual(
    seats,
    seats.map((shelf) => shelf.toSorted()),
  );
  await page.getByRole("searchbox").fill("free-for-all online");
  await visitor.through(() => page.keyboard.press("Enter"));
  assert.equal(await visitor.text("h1"), "Four-player chess, free-for-all");
  await visitor.through(() => page.goBack());
  assert.equal(await page.getByRole("searchbox").inputValue(), "free-for-all online");
  assert.deepEqual(await visitor.attributes(".card:not([hidden])", "data-game"), ["4pc-ffa"]);
});
