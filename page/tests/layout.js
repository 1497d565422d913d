// Everything can be seen and read, on small screens too.

import assert from "node:assert/strict";

import { BY_TOUCH, NO_ENGINE, analysis, visit } from "./fixture.js";

const FULL_HANDS = "4k4/9/9/9/9/9/9/9/4K4[RBGGSSNNLLPPPrbggssnnllppp] w - - 0 1";

/** What lies over something else, or sticks out of the screen. */
function clashes(page) {
  return page.evaluate(() => {
    const all = document.querySelectorAll(".who, .clock, .hand button, .facts, .lens, .panel, #heading > *");
    const parts = [...all]
      .map((it) => [it.className || it.tagName, it.getBoundingClientRect()])
      .filter(([, box]) => box.width);
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const width = document.documentElement.clientWidth;
    const squeezed = [...document.querySelectorAll(".who, .panel")].filter((it) => it.scrollWidth > it.clientWidth + 1);
    return [
      ...parts.flatMap(([name, box], at) =>
        parts.slice(0, at).flatMap(([other, it]) => (meet(box, it) ? `${name} over ${other}` : [])),
      ),
      ...parts.flatMap(([name, box]) => (box.left < -1 || box.right > width + 1 ? `${name} is outside` : [])),
      ...squeezed.map((it) => `${it.className} is too full`),
    ];
  });
}

async function assertInSight(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${selector} ends at ${y + height}`);
}

visit(
  "hands and clocks lie over nothing on a phone",
  async (visitor, page) => {
    for (const [game, seats, fen = ""] of [
      ["shogi", 2, FULL_HANDS],
      ["pair-chess", 4],
      ["4pc-ffa", 4],
      ["space-hex127-6p", 6],
    ]) {
      await visitor.open(`#/play/${game}?${new URLSearchParams({ fen })}`);
      await visitor.button("New game").click();
      if (fen) await page.getByLabel("Start from").selectOption("The position on the board");
      assert.ok((await page.locator("dialog select").count()) > seats);
      await page.getByLabel("Clock", { exact: true }).fill("90+30");
      await visitor.through(() => visitor.answer("Start"));
      for (const [width, height] of [
        [320, 568],
        [360, 740],
        [740, 340],
        [640, 320],
      ]) {
        await page.setViewportSize({ width, height });
        assert.deepEqual(await clashes(page), [], `${game} at ${width}`);
        const board = await page.locator(".lens").boundingBox();
        assert.ok(Math.min(board.width, board.height) > 220, `${game} at ${width}`);
      }
    }
  },
  BY_TOUCH,
);

visit(
  "the status and the editor's reason are on a phone's screen",
  async (visitor, page) => {
    for (const [width, height] of [
      [320, 568],
      [375, 667],
      [740, 340],
    ]) {
      await page.setViewportSize({ width, height });
      for (const view of ["play", "analysis"]) {
        await visitor.open(`#/${view}/rithmomachia`);
        await assertInSight(page, ".status");
      }
      await visitor.open("#/editor/shogi");
      await visitor.button("Clear").tap();
      await visitor.sees(".error", "king");
      await page.evaluate(() => scrollTo(0, 0));
      await assertInSight(page, ".error");
    }
  },
  BY_TOUCH,
);

visit(
  "small cells are magnified, and a tap names a piece",
  async (visitor, page) => {
    await visitor.open(analysis("royal-game"));
    await visitor.tap("i18");
    await visitor.sees(".stack", "i18: Yellow king");
    await visitor.button("Zoom").tap();
    assert.ok((await page.locator("[data-cell=i3]").boundingBox()).width >= 44);
    await visitor.tap("i3", "i5");
    await visitor.countMoves(1);
    await visitor.open(analysis("chess"));
    await visitor.button("Zoom").waitFor({ state: "hidden" });
  },
  BY_TOUCH,
);

visit(
  "a capture's mark lies over the piece, and a move breaks only between cells",
  async (visitor, page) => {
    await visitor.open(analysis("xiangqi"));
    await visitor.click("b3");
    const order = await page.$$eval("[data-piece=b10], .mark.capture", (all) =>
      all.map((it) => it.dataset.mark ?? "piece"),
    );
    assert.deepEqual(order, ["piece", "b10"]);

    await page.setViewportSize({ width: 320, height: 568 });
    await visitor.open(analysis("royal-game", { moves: "i3i5 c10e10 j16j14 p10n10 i5i6 e10f10 j14j13 n10m10" }));
    await visitor.countMoves(8);
    const broken = await page.$$eval(".round .move span", (all) =>
      all
        .flatMap((span) => [...span.childNodes])
        .filter((text) => {
          const range = new Range();
          range.selectNodeContents(text);
          return range.getClientRects().length > 1;
        }),
    );
    assert.deepEqual(broken, []);
    assert.ok(await page.$eval(".moves", (list) => list.scrollWidth <= list.clientWidth));
  },
  NO_ENGINE,
);

/** Each text whose contrast, as WCAG measures it, is below 4.5. */
function faintTexts(page) {
  return page.evaluate(() => {
    const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
    const linear = (part) => (part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4);
    const light = (colour) =>
      [0.2126, 0.7152, 0.0722].reduce((sum, it, at) => sum + it * linear(channels(colour)[at]), 0.05);
    const ground = (it) =>
      channels(getComputedStyle(it).backgroundColor)[3] < 1
        ? ground(it.parentElement)
        : getComputedStyle(it).backgroundColor;
    return [...document.querySelectorAll("body *:not(svg *, :disabled, :disabled *, option)")].flatMap((it) => {
      const text = it.placeholder || [...it.childNodes].find((node) => node instanceof Text && node.data.trim())?.data;
      if (!text || !it.checkVisibility()) return [];
      const lights = [getComputedStyle(it, it.placeholder ? "::placeholder" : null).color, ground(it)].map(light);
      const ratio = Math.max(...lights) / Math.min(...lights);
      return ratio < 4.5 ? [`${text}: ${ratio.toFixed(1)}`] : [];
    });
  });
}

visit(
  "text has enough contrast, light or dark",
  async (visitor, page) => {
    const record = '[White "Ann"]\n\n1. e4! e5?! 2. f3? (2. d4?? { Why? } d5? 3. c4?!) Nc6?? 1-0';
    const views = [
      () => visitor.open("#/rules/chess"),
      () => visitor.open("#/editor/chess?fen=4k3/8/5N2/1B6/8/8/8/K3R3+b+-+-+0+1"),
      () => visitor.open("#/play/4pc-ffa").then(() => visitor.button("New game").click()),
      () => visitor.open(analysis("chess")).then(() => visitor.through(() => visitor.paste(record))),
      () => visitor.open(analysis("4pc-ffa", { moves: "draw:agreed" })),
      () => visitor.open("#/"),
    ];
    for (const open of views) {
      await open();
      for (const colorScheme of ["dark", "light"]) {
        await page.evaluate((it) => (document.documentElement.style.colorScheme = it), colorScheme);
        assert.deepEqual(await faintTexts(page), [], colorScheme);
      }
    }
  },
  NO_ENGINE,
);
