import { NO_ENGINE, analysis, visit } from "./fixture.js";
const review = async (v, label) => {
  await v.button("Review").click();
  await v.until(() => document.querySelector(".tally") && !document.body.innerText.includes("Stop"));
  console.log(
    label,
    JSON.stringify([
      await v.text(".moves"),
      (await v.text(".tally")).replace(/\n/g, " "),
      await v.attributes(".graph polygon", "points").then((it) => it[0]),
      await v.exported(),
    ]),
  );
};
visit(
  "reviews",
  async (v, p) => {
    for (const [g, moves] of [
      ["4pc-ffa", "h2h3 resign:b g13g12 time:g g1m7 resign:r"],
      ["astronomical", "@1 @2"],
      ["chaturaji", "@35 h2f3"],
      ["queen-corner", "b1b8 b8h8"],
      ["pair-chess", "f3 e5 g4 Qh4"],
      ["three-player", "resign:w"],
    ]) {
      await v.open(analysis(g, { moves }));
      if (await p.$(".failure")) {
        console.log(g, await v.text(".failure"));
        continue;
      }
      await review(v, g);
    }
    await v.open(analysis("chess"));
    await v.through(() => v.paste("1. e4 -- 2. Qh5 g6 3. Qxg6 hxg6 0-1"));
    await review(v, "null");
    const pgn = await v.shared("PGN");
    await v.through(() => v.paste(pgn));
    await review(v, "again");
  },
  NO_ENGINE,
);
visit("resigning", async (v, p) => {
  for (const g of ["astronomical", "chaturaji", "pair-chess", "four-player", "royal-game", "cats-mouse-5x5"]) {
    await v.open(`#/play/${g}`);
    await v.button("Resign").click();
    await v.answer("Resign");
    await p.waitForTimeout(2500);
    console.log(
      g,
      JSON.stringify([
        await v.text(".status"),
        (await v.text(".moves")).slice(0, 60),
        await v.attributes(".seat.out", "data-seat"),
        (await v.exported()).slice(0, 80),
      ]),
    );
    await v.button("Take back").click();
    await v.fen();
    console.log("  back", await v.text(".status"));
  }
  await v.open("#/play/astronomical");
  await v.button("Draw").click();
  await p.waitForTimeout(2500);
  console.log(JSON.stringify([await v.text(".situation"), await p.locator("dialog").count()]));
});
visit(
  "editing",
  async (v, p) => {
    for (const [g, moves, a, b] of [
      ["4pc-ffa", "h2h4 resign:b", "k1", "k5"],
      ["royal-game", "resign:b", "i3", "i6"],
      ["three-player", "resign:b", "Wa2", "Wa3"],
      ["astronomical", "@1 @2", null],
      ["chaturaji-stakes", "@35 h2f3", "f3", "f4"],
      ["space-hex61-3p", "resign:w", null],
      ["tavreli", "e1e2 e8e7 e2e1:1", "a1", "a4"],
    ]) {
      await v.open(analysis(g, { moves }));
      if (await p.$(".failure")) {
        console.log(g, await v.text(".failure"));
        continue;
      }
      const f = await v.fen();
      await v.tab("Edit");
      if (a) await v.drag(a, b);
      else await p.getByLabel("To move").selectOption({ index: 2 });
      await p.waitForTimeout(1000);
      const short = (t) => t.replace(/[^ -]*\/[^ ]*/, "B");
      console.log(
        g,
        short(f),
        "=>",
        short(await p.getByLabel("FEN").inputValue()),
        await v.text(".error"),
        await v.text(".doubts"),
      );
    }
  },
  NO_ENGINE,
);
