import { launch, serve, Visitor } from "./browser.js";
const [server, browser] = await Promise.all([serve(), launch()]);
const A = (g, q = {}) => `#/analysis/${g}?${new URLSearchParams(q)}`;
const ph = (width, height, o = {}) => ({ viewport: { width, height }, hasTouch: true, isMobile: true, ...o });
const D = { viewport: { width: 1100, height: 720 } },
  DD = { ...D, colorScheme: "dark" };
const clock =
  (g, fen = "") =>
  async (v, p) => {
    await v.open(`#/play/${g}?${new URLSearchParams({ fen })}`);
    await v.button("New game").click();
    if (fen) await p.getByLabel("Start from").selectOption("The position on the board");
    await p.getByLabel("Clock", { exact: true }).fill("90+30");
    await v.through(() => v.answer("Start"));
  };
const S = {
  p1: [ph(320, 568), clock("shogi", "4k4/9/9/9/9/9/9/9/4K4[RBGGSSNNLLPPPrbggssnnllppp] w - - 0 1")],
  p2: [ph(320, 568), clock("pair-chess")],
  p3: [ph(320, 568), (v) => v.open("#/play/rithmomachia")],
  p4: [
    ph(320, 568),
    async (v) => {
      await v.open("#/play/royal-game");
      await v.button("Zoom").tap();
      await v.page.evaluate(() => scrollTo(0, 0));
      await v.tap("i1");
    },
  ],
  p5: [
    ph(320, 568),
    async (v) => {
      await v.open("#/editor/chess");
      await v.button("Clear").tap();
      await v.sees(".error", "king");
    },
  ],
  l1: [ph(740, 340), clock("4pc-ffa")],
  l2: [ph(740, 340), clock("space-hex127-6p")],
  l3: [ph(740, 340), clock("pair-chess")],
  l4: [ph(740, 340), clock("shogi", "4k4/9/9/9/9/9/9/9/4K4[RBGGSSNNLLPPPrbggssnnllppp] w - - 0 1")],
  d1: [
    DD,
    async (v, p) => {
      await v.open(A("chess"));
      await v.through(() =>
        v.paste(
          '[White "Ann"]\n[Black "Bob"]\n[Event "Club"]\n[Date "2020.01.02"]\n1. e4 e5 $22 2. Bc4 $14 Nc6 3. Qh5 Nf6?! 4. Qxf7# 1-0',
        ),
      );
      await v.button("Review").click();
      await v.until(() => document.querySelector(".fault") && !document.body.innerText.includes("Stop"));
    },
  ],
  d2: [
    D,
    async (v) => {
      await v.open(A("xiangqi"));
      await v.click("b3");
    },
  ],
  d3: [
    D,
    async (v) => {
      await v.open(A("astronomical", { moves: "@1 @4 @6 @5 @7 @3 @2" }));
      await v.sees(".why", "Moon");
    },
  ],
  d4: [
    D,
    async (v, p) => {
      await v.open(A("knight-camel-9x8"));
      await p.getByLabel(/Show winning/).check();
      await v.sees(".verdict", "best");
    },
  ],
  d5: [D, (v) => v.open(A("4pc-ffa", { moves: "h2h3 resign:b g13g12 time:g resign:r" }))],
  d6: [
    D,
    async (v) => {
      await v.open(A("space-hex91"));
      await v.type("f4f5");
      await v.open("#/");
      await v.page.waitForTimeout(1500);
    },
  ],
  d7: [
    D,
    async (v) => {
      await v.open("#/rules/space-hex91");
      await v.page.evaluate(() => scrollTo(0, 9999));
    },
  ],
  d8: [
    D,
    async (v) => {
      await v.open(A("space-hex61"));
      await v.click("e1");
      await v.click((await v.attributes(".mark.target", "data-mark"))[0]);
    },
  ],
};
for (const name of process.argv.slice(2)) {
  const [dev, f] = S[name];
  const v = await Visitor.arrive(browser, server, dev, { engine: false });
  await f(v, v.page).catch((e) => console.log(name, e.message));
  await v.page.waitForTimeout(200);
  await v.page.screenshot({ path: `/tmp/pg/${name}.png` });
  await v.leave();
}
await browser.close();
await server.stop();
