// How games end, and that analysis leaves their results alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { dataFile } from "./browser.js";
import { NO_ENGINE, analysis, visit } from "./fixture.js";

const VERSION_1 = JSON.parse(readFileSync(dataFile("saved-v1.json"), "utf8"));

async function resign(visitor, seat) {
  await visitor.button("Resign").click();
  await visitor.page.getByLabel("Seat", { exact: true }).selectOption(seat);
  await visitor.answer("Resign");
  await visitor.sees(".moves", `${seat} resigned`);
}

visit(
  "among four, a seat that resigns or flags is out, and the end ranks every seat by points",
  async (visitor, page) => {
    await page.clock.install();
    const start = (await visitor.open(analysis("4pc-ffa")), await visitor.fen());
    const fen = start.replace(/^((?:[^-]*-){4})0,0,0,0/, (_, front) => `${front}7,5,1,30`);
    await visitor.open(`#/play/4pc-ffa?${new URLSearchParams({ fen })}`);
    await visitor.button("New game").click();
    await page.getByLabel("Start from").selectOption("The position on the board");
    for (const menu of (await page.locator("dialog select").all()).slice(0, 4)) await menu.selectOption("");
    await page.getByLabel("Clock", { exact: true }).fill("60+0");
    await visitor.through(() => visitor.answer("Start"));

    await resign(visitor, "Blue");
    await visitor.sees(".notes", "Out: Blue");
    await visitor.type("h2h3");
    await visitor.sees(".status", "Yellow to move");
    await page.waitForSelector("[data-seat=y] .clock.running");
    await page.clock.fastForward("01:00:01");
    await visitor.sees(".status", "Green to move");
    assert.deepEqual(await visitor.attributes(".seat.out", "data-seat"), ["b", "y"]);
    await visitor.button("Resign").click();
    assert.deepEqual(await page.locator("dialog option").allInnerTexts(), ["Red", "Green"]);
    await visitor.answer("Cancel");
    await resign(visitor, "Red");
    await visitor.sees(".status.over", "Green won");
    const ranking = (await page.locator(".ranking li").allTextContents()).map((text) => text.replace(/\s+/g, " "));
    assert.deepEqual(ranking.slice(1), ["2. Red: 7", "3. Blue: 5", "4. Yellow: 1"]);

    const [record, end] = [await visitor.shared("PGN"), await visitor.text(".status")];
    assert.doesNotMatch(record, /0\.33/);
    await visitor.open(analysis("4pc-ffa"));
    await visitor.through(() => visitor.paste(record));
    await page.keyboard.press("End");
    await visitor.sees(".status.over", "Green won");
    assert.equal(await visitor.text(".status"), end);
  },
);

visit("either seat resigns, a draw is agreed, and both are taken back", async (visitor) => {
  await visitor.open("#/play/chess");
  await visitor.newGame(["", ""]);
  await visitor.type("e4");
  await resign(visitor, "White");
  await visitor.sees(".status.over", "Black won (resignation)");
  assert.ok(await visitor.button("Resign").isDisabled());
  await visitor.button("Take back").click();
  await visitor.sees(".status", "Black to move");
  await visitor.button("Draw").click();
  await visitor.answer("Agree");
  await visitor.sees(".status.over", "Draw (agreement)");
  assert.match(await visitor.exported(), /^1\. e4 .*1\/2-1\/2$/);

  await visitor.tab("Rules");
  await visitor.tab("Analyse");
  await visitor.page.locator(".moves").getByText("e4").click();
  await visitor.fen();
  await visitor.type("c5");
  assert.equal(await visitor.exported(), "1. e4 ( 1. e4 c5 ) 1/2-1/2");
});

visit(
  "a planet goes round without the person who has resigned, and a review finds no fault in that",
  async (visitor) => {
    await visitor.open("#/play/astronomical:rounds=1");
    await visitor.button("Resign").click();
    await visitor.answer("Resign");
    await visitor.sees(".ranking", /7\.\s+Moon/);
    await visitor.button("Review").click();
    await visitor.until(() => document.querySelector(".graph") && !document.body.innerText.includes("Stop"));
    assert.doesNotMatch(await visitor.text(".moves"), /\?/);
  },
);

visit("the engine agrees to a draw only if it stands no better", async (visitor) => {
  await visitor.open("#/play/chess?fen=qq2k3/8/8/8/8/8/4P3/4K3+w+-+-+0+1");
  await visitor.button("Draw").click();
  await visitor.sees(".situation", "Black declines a draw");
  await visitor.open("#/play/chess?fen=4k3/4p3/8/8/8/8/8/QQ2K3+w+-+-+0+1");
  await visitor.button("Draw").click();
  await visitor.answer("Agree");
  await visitor.sees(".status.over", "Draw (agreement)");
});

visit("the running clock is lit wherever one looks, and a lone king cannot win on time", async (visitor, page) => {
  await page.clock.install();
  await visitor.open("#/play/chess?fen=4k3/4p3/8/8/8/8/8/4K3+w+-+-+0+1");
  await visitor.button("New game").click();
  await page.getByLabel("Start from").selectOption("The position on the board");
  await page.getByLabel("Black").selectOption("");
  await page.getByLabel("Clock", { exact: true }).fill("0+600");
  await visitor.through(() => visitor.answer("Start"));
  assert.equal(await visitor.text("[data-seat=b] .clock"), "10:00");
  await visitor.type("Ke2");
  await page.keyboard.press("ArrowLeft");
  await visitor.sees(".status", "White to move");
  const colours = await page.$$eval(".clock", (all) => all.map((it) => getComputedStyle(it).color));
  assert.deepEqual(await visitor.attributes(".seat:has(.clock.running)", "data-seat"), ["b"]);
  assert.deepEqual(
    colours.map((colour) => colour === "rgb(255, 255, 255)"),
    [true, false],
  );
  await page.clock.fastForward("10:01");
  await visitor.sees(".status.over", "Draw (time");
});

visit(
  "an imported game and its result stay as played",
  async (visitor, page) => {
    await visitor.open(analysis("chess"));
    await visitor.through(() => visitor.paste("1. f3 e5 2. g4 (2. e4) (2. d4) 1-0"));
    await page.keyboard.press("End");
    await visitor.fen();
    await visitor.type("Qh4#");
    await visitor.annotate("d4");
    await visitor.answer("Promote");
    await visitor.reload();
    assert.deepEqual(await visitor.moves(), ["f3", "e5", "g4"]);
    assert.equal(await visitor.exported(), "1. f3 e5 2. g4 ( 2. d4 ) ( 2. e4 ) ( 2. g4 Qh4# ) 1-0");

    const original = await visitor.address();
    await visitor.annotate("Qh4#");
    await visitor.through(() => visitor.answer("Make main line of a copy"));
    assert.match(await visitor.exported(), /\) 2\.\.\. Qh4# 0-1$/);
    await visitor.open(original);
    assert.equal(await visitor.text(".result"), "1–0");

    // The rules would call its last position a draw.
    await visitor.through(() => visitor.paste(`${"Nf3 Nf6 Ng1 Ng8 ".repeat(2)}0-1`));
    assert.match(await visitor.exported(), /Ng8 0-1$/);
  },
  NO_ENGINE,
);

visit(
  "list, graph, tally and export agree on a review, however often it runs",
  async (visitor, page) => {
    const review = async () => {
      await visitor.button("Review").click();
      await visitor.until(() => document.querySelector(".fault") && !document.body.innerText.includes("Stop"));
      const record = await visitor.exported();
      for (const [sign, name] of Object.entries({ "?!": "Inaccuracy", "?": "Mistake", "??": "Blunder" })) {
        const count = async (selector) => (await page.locator(selector).allInnerTexts()).filter((it) => it === sign);
        const tally = (await page.locator(".tally button").allInnerTexts()).map((text) => text.split(" "));
        const total = tally.reduce((sum, [number, mark]) => sum + (mark === sign ? +number : 0), 0);
        const others = [(await count(".reviewed")).length, (await count(".fault")).length];
        assert.deepEqual([...others, record.split(name).length - 1], [total, total, total], name);
      }
      assert.match(record, /Nf6\?! \{ anyboard: [^}]*Blunder[^}]* \} \( 3\.\.\. [^()]* \) 4\. Qxf7# 1-0$/);
      const move = page.locator(".round .move", { hasText: "Nf6" });
      assert.deepEqual([await move.innerText(), await move.locator(".reviewed").innerText()], ["Nf6?!??", "??"]);
    };
    await visitor.open(analysis("chess"));
    await visitor.through(() =>
      visitor.paste(
        '[FEN "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 0 3"]\n3. Qh5 Nf6?! 4. Qxf7# 1-0',
      ),
    );
    await review();
    await review();
    // What an earlier review wrote gives way to the next.
    const record = await visitor.shared("PGN");
    await visitor.through(() => visitor.paste(record));
    await review();
    assert.equal((await visitor.exported()).match(/allows mate/g).length, 1);
  },
  NO_ENGINE,
);

visit("a resignation, a flag and a review of version 1 open whole", async (visitor) => {
  const ended = (id, scores, reason) => ({
    ...VERSION_1,
    id,
    match: { ...VERSION_1.match, result: { scores, reason } },
  });
  await visitor.openStored(ended("resigned", [1, 0], "Black resigned"));
  await visitor.sees(".status.over", "White won (resignation)");
  assert.match(await visitor.exported(), /^1\. e4 e5 \{ Solid \}.* 1-0$/);
  await visitor.openStored(ended("flagged", [0, 1], "White ran out of time"));
  await visitor.reload();
  await visitor.sees(".status.over", "Black won (time)");
  assert.deepEqual([await visitor.moves(), await visitor.text("[data-seat=b] .clock")], [["e4", "e5"], "4:53"]);

  const verdict = { shares: [0.5, 0.5], score: "0.00", depth: 9 };
  const facts = [{}, { loss: 0, glyphs: [1] }, { loss: 0.2, glyphs: [4] }];
  const nodes = VERSION_1.nodes.map((node, index) => ({ ...node, verdict, ...facts[index] }));
  const tags = [["Result", "1-0"]];
  await visitor.openStored({ ...VERSION_1, id: "reviewed", mode: "analysis", match: undefined, head: 0, nodes, tags });
  assert.deepEqual([await visitor.moves(), await visitor.text(".fault")], [["e4!", "e5??"], "??"]);
  await visitor.type("Nf3");
  assert.match(await visitor.exported(), /e5\?\? \{ Solid \}.* \( 1\.\.\. e5 2\. Nf3 \) 1-0$/);
});

visit("an engine that leads the last two by more than a mate claims the win", async (visitor) => {
  const start = (await visitor.open(analysis("4pc-ffa")), await visitor.fen());
  const fen = start.replace(/^R-0,0,0,0((?:-[^-]*){2})-0,0,0,0/, "R-0,1,1,0$1-7,5,1,30");
  await visitor.open(`#/play/4pc-ffa?${new URLSearchParams({ fen })}`);
  await visitor.click("h2", "h3");
  await visitor.sees(".status.over", "Green won");
});
