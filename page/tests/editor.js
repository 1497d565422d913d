// The editor keeps what it is given, and says what it doubts.

import assert from "node:assert/strict";

import { BY_TOUCH, NO_ENGINE, analysis, visit } from "./fixture.js";

const editor = (game, fen) => `#/editor/${game}?${new URLSearchParams({ fen })}`;
const ENDING = "4k3/8/8/8/8/8/8/4K2R w K - 0 9";

/** The FEN, once the engine has answered. */
async function text(visitor) {
  await visitor.until(() => document.querySelector("textarea").value);
  return visitor.page.getByLabel("FEN").inputValue();
}

visit(
  "a FEN that has just been pasted is the one that is analysed, or else the reason shows",
  async (visitor, page) => {
    for (const place of [".actions", "#heading"]) {
      const analyse = () => page.locator(place).getByText("Analyse").tap();
      await visitor.open("#/editor/chess");
      await page.getByLabel("FEN").fill("8/8/8/8/8/8/8/8 w - - 0 1");
      await analyse();
      await visitor.sees(".error", "no king");
      await page.getByLabel("FEN").fill(ENDING);
      await visitor.through(analyse);
      assert.equal(await visitor.fen(), ENDING);
    }
  },
  BY_TOUCH,
);

visit(
  "an unfinished position outlives a reload and the rules, and Clear is undone",
  async (visitor, page) => {
    const pieces = async () => (await visitor.attributes("[data-piece]", "data-piece")).sort();
    await visitor.open(editor("chess", ENDING));
    await visitor.click("hand 0 0", "e8", "e8");
    await visitor.sees(".error", "Black has no king");
    await visitor.reload();
    assert.deepEqual(await pieces(), ["e1", "h1"]);
    await visitor.tab("Rules");
    await visitor.tab("Edit");
    await visitor.button("Clear").click();
    await visitor.button("Undo").click();
    assert.deepEqual(await pieces(), ["e1", "h1"]);
    await page.getByLabel("FEN").fill("4k3/8/8");
    await visitor.reload();
    assert.equal(await text(visitor), "4k3/8/8");
  },
  NO_ENGINE,
);

visit(
  "fields that an edit doesn't touch stay",
  async (visitor) => {
    const cases = [
      ["chess", "r3k2r/8/8/3pP3/8/8/P7/R3K2R w - d6 0 30", "a2", "a3", "r3k2r/8/8/3pP3/8/P7/8/R3K2R w - d6 0 30"],
      ["chess", "r3k2r/8/8/8/8/8/8/R3K2R w Kq - 7 30", "h1", "h2", "r3k2r/8/8/8/8/8/7R/R3K3 w q - 7 30"],
      ["chess", "r3k2r/8/8/8/8/8/R7/4K2R w k - 7 30", "a2", "a1", "r3k2r/8/8/8/8/8/8/R3K2R w Qk - 7 30"],
      ["tama", "7p/8/8/8/8/8/P7/8 b - - 12 40", "a2", "b2", "7p/8/8/8/8/8/1P6/8 b - - 12 40"],
    ];
    for (const [game, before, from, to, after] of cases) {
      await visitor.open(editor(game, before));
      await visitor.drag(from, to);
      assert.equal(await text(visitor), after);
    }
  },
  NO_ENGINE,
);

visit(
  "hands are offered where there are any, and an unlikely position gets a word",
  async (visitor, page) => {
    for (const [game, count] of Object.entries({ chess: 0, xiangqi: 0, crazyhouse: 10, shogi: 14 })) {
      await visitor.open(`#/editor/${game}`);
      assert.deepEqual(
        [await page.locator(".hand-fields input").count(), await page.locator("summary").count()],
        [count, +!!count],
      );
      assert.equal(await visitor.text(".doubts"), "");
    }
    await visitor.open(editor("chess", "4k3/8/5N2/1B6/8/8/8/K3R3 b - - 0 1"));
    assert.match(await visitor.text(".doubts"), /Black is in check from 3 pieces at once \(e1, b5, f6\)/);
  },
  NO_ENGINE,
);

visit(
  "a FEN may be wrapped over lines",
  async (visitor, page) => {
    const wrapped = [
      ENDING.replace(" w", "\nw"),
      ENDING.replace("/4K", "/\r\n4K"),
      ENDING.replace("/8", "\n/8").replace(" 0", "\n0"),
    ];
    for (const fen of wrapped) {
      await visitor.open(analysis("chess"));
      await visitor.through(() => visitor.paste(fen));
      assert.equal(await visitor.fen(), ENDING);
    }
    await visitor.paste(`${ENDING}\n${ENDING}`);
    await visitor.sees(".records", "Choose one of 2");
    await visitor.open("#/editor/chess");
    await page.getByLabel("FEN").fill(wrapped[1]);
    await visitor.tab("Analyse");
    assert.equal(await visitor.fen(), ENDING);
  },
  NO_ENGINE,
);
