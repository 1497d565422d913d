// Making moves: by mouse, finger and keyboard, and of every shape.

import assert from "node:assert/strict";

import { PHONE } from "./browser.js";
import { NO_ENGINE, analysis, visit } from "./fixture.js";

const PROMOTION = analysis("chess", { fen: "4k3/1P6/8/8/8/8/8/4K2R w K - 0 40" });
const marked = async (visitor, style) => (await visitor.attributes(`.mark.${style}`, "data-mark")).sort();

async function assertMoves(visitor, moves) {
  await visitor.countMoves(moves.length);
  assert.deepEqual(await visitor.moves(), moves);
}

visit(
  "a piece shows its moves, and is dragged to one",
  async (visitor) => {
    await visitor.open(analysis("chess", { moves: "e4 f5" }));
    await visitor.click("g1");
    assert.deepEqual(await marked(visitor, "target"), ["e2", "f3", "h3"]);
    await visitor.click("g1");
    assert.deepEqual(await marked(visitor, "target"), []);
    await visitor.drag("d1", "d5");
    await visitor.drag("d1", "h5");
    await assertMoves(visitor, ["e4", "f5", "Qh5+"]);
    assert.deepEqual([await marked(visitor, "last"), await marked(visitor, "check")], [["d1", "h5"], ["e8"]]);
    await visitor.drag("g7", "g6", "right");
    assert.deepEqual(await visitor.attributes(".arrow", "data-arrow"), ["g7 g6"]);
  },
  NO_ENGINE,
);

visit(
  "the board turns to any seat",
  async (visitor, page) => {
    await visitor.open(analysis("space-hex127-6p"));
    for (const seat of ["Green", "Black", "Red"]) {
      await page.getByTitle(`Turn the board to ${seat}`).click();
      const lowest = await page.$$eval("[data-piece]", (pieces) => {
        const [piece] = pieces.sort((a, b) => b.getBoundingClientRect().y - a.getBoundingClientRect().y);
        return piece.querySelector("use").getAttribute("href").split("-")[1];
      });
      assert.equal(["Red", "White", "Green", "Yellow", "Violet", "Black"][lowest], seat);
    }
  },
  NO_ENGINE,
);

visit(
  "moves that share their cells get a chooser",
  async (visitor, page) => {
    await visitor.open(PROMOTION);
    await visitor.click("b7", "b8");
    assert.equal((await page.$$(".chooser button")).length, 4);
    await page.keyboard.press("Escape");
    await visitor.drag("b7", "b8");
    await page.getByTitle("knight").click();
    await assertMoves(visitor, ["b8=N"]);
    assert.equal(await visitor.text(".round > i"), "40");

    await visitor.open(PROMOTION);
    await visitor.click("e1", "h1");
    await assertMoves(visitor, ["O-O"]);

    await visitor.open(analysis("space-square64", { fen: "4k3/8/8/8/8/8/8/4K2R w w - 0 1" }));
    await visitor.click("e1", "f1");
    assert.deepEqual(await visitor.attributes(".chooser button", "data-move"), ["e1f1", "e1f1,h1e1"]);
    await page.locator(".chooser button").last().click();
    await visitor.countMoves(1);
    assert.match(await visitor.fen(), /\/4RK2 b/);

    await visitor.open(analysis("seirawan"));
    await visitor.click("g1", "f3");
    await page.locator(".chooser button", { hasText: "Hawk" }).click();
    await assertMoves(visitor, ["Nf3/H"]);
  },
  NO_ENGINE,
);

visit(
  "a phone has all of the board, and takes taps",
  async (visitor, page) => {
    for (const address of ["#/", "#/rules/space-hex91", "#/editor/4pc-ffa", "#/play/space-hex127-6p", PROMOTION]) {
      await visitor.open(address);
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.viewport.width, address);
    }
    await visitor.tap("b7", "b8");
    await page.getByTitle("rook").tap();
    await assertMoves(visitor, ["b8=R+"]);
  },
  { ...NO_ENGINE, device: PHONE },
);

visit(
  "the keyboard alone makes moves and steps through them",
  async (visitor, page) => {
    const press = async (keys) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    };
    await visitor.open(PROMOTION);
    await press("b Enter");
    assert.deepEqual(await marked(visitor, "picked"), ["b7"]);
    await press("ArrowUp Enter ArrowRight ArrowLeft Enter");
    await visitor.countMoves(1);
    assert.equal(await page.evaluate(() => document.activeElement.classList[0]), "board");
    await press("PageDown Enter PageDown Enter");
    await visitor.countMoves(2);
    await press("m K e 9 Enter");
    await page.getByText(/Ke9/).waitFor();
    await press("K e 2 Enter");
    await visitor.countMoves(3);
    await press("Escape Home");
    assert.match(await visitor.fen(), /^4k3\/1P6/);
    await press("End ArrowLeft");
    assert.match(await visitor.fen(), /4K2R w/);
  },
  NO_ENGINE,
);

visit(
  "pieces come from the hand",
  async (visitor, page) => {
    await visitor.open(analysis("crazyhouse", { moves: "e4 d5 exd5 Qxd5" }));
    const [black, white] = await visitor.attributes(".hand button", "data-step");
    await visitor.drag(white, "e4");
    await visitor.countMoves(5);
    await visitor.click(black, "h3");
    await visitor.countMoves(6);
    assert.match((await visitor.moves()).slice(4).join(" "), /^P?@e4 P?@h3$/);
    assert.equal((await page.$$(".hand button")).length, 0);
  },
  NO_ENGINE,
);

visit(
  "a stack is split, and a chain of jumps is followed",
  async (visitor, page) => {
    await visitor.open(analysis("tavreli", { moves: "c1d2 d8e7" }));
    await visitor.click("d2");
    assert.equal((await page.$$(".stack .picture")).length, 2);
    await visitor.click("c3");
    assert.deepEqual(await visitor.attributes(".chooser button", "data-move"), ["d2c3", "d2c3:1"]);

    for (const clicks of [
      ["d6", "d8"],
      ["d6", "h8"],
    ]) {
      await visitor.open(analysis("tama", { fen: "6p1/3p4/3P4/8/p7/8/8/8 w - - 0 1" }));
      await visitor.click(...clicks);
      await visitor.countMoves(1);
      assert.match(await visitor.fen(), /^7K\/8/);
    }
  },
  NO_ENGINE,
);

visit(
  "the editor makes a position, and says what is wrong with one",
  async (visitor, page) => {
    await visitor.open("#/editor/chess");
    await visitor.button("Clear").click();
    await page.getByRole("alert").filter({ hasText: /king/ }).waitFor();
    assert.ok(await page.locator(".actions").getByText("Analyse").isDisabled());
    const tool = (name) => page.getByTitle(name, { exact: true }).getAttribute("data-step");
    await visitor.drag(await tool("White king"), "a1");
    await visitor.click(await tool("Black king"), "h8", await tool("Black rook"), "b2", "c3", "d4", "d4");
    await visitor.click(await tool("Remove pieces"), "b2", await tool("Move pieces"), "c3", "c5");
    await page.getByLabel("To move").selectOption("Black");
    await visitor.until(() => document.querySelector("textarea").value.startsWith("7k/8/8/2r5/8/8/8/K7 b"));
    await visitor.through(() => page.locator(".actions").getByText("Analyse").click());
    assert.equal(await visitor.fen(), "7k/8/8/2r5/8/8/8/K7 b - - 0 1");
  },
  NO_ENGINE,
);
