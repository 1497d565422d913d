// Nothing that a user has made is lost, or made twice.

import assert from "node:assert/strict";

import { BY_TOUCH, NO_ENGINE, analysis, visit } from "./fixture.js";

visit(
  "a game and an analysis are as they were left for the rules or the editor",
  async (visitor, page) => {
    const comesBack = async (tab) => {
      const look = async () => [
        await visitor.fen(),
        await visitor.moves(),
        await page.getAttribute(".table", "data-mode"),
      ];
      const before = await look();
      for (const way of [["Rules"], ["Edit", "Rules", "Edit"]]) {
        for (const name of [...way, tab]) await visitor.tab(name);
        assert.deepEqual(await look(), before, `${way}`);
      }
    };
    await visitor.open("#/play/chess960");
    await comesBack("Play");
    await visitor.click("e2", "e4");
    await visitor.countMoves(2);
    await comesBack("Play");
    await visitor.open(analysis("shogi", { moves: "c3c4 g7g6" }));
    await page.keyboard.press("ArrowLeft");
    await comesBack("Analyse");
  },
  NO_ENGINE,
);

visit(
  "a deleted line comes back, even after a reload",
  async (visitor) => {
    await visitor.open(analysis("chess"));
    await visitor.through(() => visitor.paste("1. e4 { Best } ( 1. d4 d5 ) 1... e5 2. Nf3 *"));
    const whole = await visitor.exported();
    for (const move of ["e4", "d4"]) {
      await visitor.annotate(move);
      await visitor.answer("Delete from here");
    }
    await visitor.reload();
    assert.deepEqual(await visitor.moves(), []);
    for (const count of [2, 5]) {
      await visitor.button("Undo the deletion").click();
      await visitor.countMoves(count);
    }
    assert.equal(await visitor.exported(), whole);
  },
  NO_ENGINE,
);

visit(
  "what is typed in a dialog outlives a tap beside it",
  async (visitor, page) => {
    await visitor.open(analysis("chess", { moves: "e4" }));
    for (const [name, label] of [
      ["Comment", "Comment"],
      ["Import", "FEN or PGN"],
    ]) {
      await visitor.button(name).tap();
      await page.getByLabel(label, { exact: true }).fill("1. d4");
      await page.touchscreen.tap(3, 3);
      await page.waitForSelector("dialog", { state: "detached" });
      await visitor.button(name).tap();
      assert.equal(await page.getByLabel(label, { exact: true }).inputValue(), "1. d4");
      await page.keyboard.press("Escape");
    }
    await visitor.reload();
    assert.equal(await visitor.text(".comment"), "1. d4");
  },
  BY_TOUCH,
);

visit(
  "a dialog that is closed has left the page before anything else can happen",
  async (visitor, page) => {
    await visitor.open(analysis("chess"));
    await visitor.button("Import").click();
    const isThere = await page.$eval("dialog", async (dialog) => {
      await dialog.close();
      return dialog.isConnected;
    });
    assert.equal(isThere, false);
  },
  NO_ENGINE,
);

visit(
  "a setting shows on the board when its dialog closes, and the moves stay",
  async (visitor, page) => {
    await visitor.open(analysis("chess"));
    await visitor.type("e4");
    for (const [count, close] of [
      [0, () => page.keyboard.press("Escape")],
      [16, () => visitor.answer("Close")],
    ]) {
      await visitor.button("Settings and keys").click();
      await page.getByLabel("Names of cells").click();
      await visitor.through(close);
      assert.deepEqual([await page.locator(".names > *").count(), await visitor.moves()], [count, ["e4"]]);
    }
  },
  NO_ENGINE,
);

visit(
  "a comment that opens a variation stays with its move",
  async (visitor, page) => {
    await visitor.open(analysis("chess"));
    await visitor.through(() => visitor.paste("1. e4 e5 ( { Or else } 1... c5 { sharp } ) *"));
    await visitor.annotate("c5");
    await page.getByLabel("Before the move").fill("Instead,");
    await visitor.answer("Make main line");
    assert.equal(await visitor.exported(), "1. e4 c5 { Instead, sharp } ( 1... e5 ) *");
    await visitor.annotate("c5");
    assert.equal(await page.getByLabel("Comment", { exact: true }).inputValue(), "Instead, sharp");
  },
  NO_ENGINE,
);

visit(
  "a move that is taken back keeps what was written about it",
  async (visitor, page) => {
    await visitor.open("#/play/chess");
    await visitor.newGame(["", ""]);
    await visitor.type("e4");
    await visitor.type("e5");
    await page.locator("#heading").getByText("Analyse").click();
    await visitor.annotate("e5");
    await page.getByLabel("Comment", { exact: true }).fill("Solid");
    await visitor.answer("Save");
    await page.locator("#heading").getByText("Play").click();
    await visitor.button("Take back").click();
    assert.equal(await visitor.exported(), "1. e4 ( 1. e4 e5 { Solid } ) *");
  },
  NO_ENGINE,
);

visit(
  "a double click does a thing once",
  async (visitor, page) => {
    const countGames = () =>
      page.evaluate(() => Object.keys(localStorage).filter((it) => it.includes(".game.")).length);
    const inDialog = (name) => page.locator("dialog").getByRole("button", { name, exact: true });
    await visitor.open("#/play/chess");
    await visitor.button("New game").dblclick();
    await visitor.through(() => inDialog("Start").dblclick());
    assert.equal(await countGames(), 1);
    await visitor.button("Share").dblclick();
    await visitor.answer("Close");
    await visitor.type("e4");
    assert.equal(await page.locator("dialog").count(), 0);
    await visitor.open(analysis("chess"));
    await visitor.button("Import").click();
    await page.getByLabel("FEN or PGN").fill("1. e4 *");
    await visitor.through(() => inDialog("Import").dblclick());
    assert.equal(await countGames(), 2);
  },
  NO_ENGINE,
);

visit("a view that is being left does not take back the address", async (visitor, page) => {
  await visitor.open("#/");
  await visitor.through(() =>
    page.evaluate(() => {
      location.hash = "#/rules/chess";
      // So does the engine's move, if it arrives before `hashchange`.
      document.querySelector("input[type=search]").dispatchEvent(new Event("input"));
    }),
  );
  assert.match(await visitor.address(), /#\/rules\/chess$/);
});
