// The position and the game, in the forms that other people and programs take.

import { h } from "../lib/dom.js";
import { shortName } from "../lib/packed.js";
import { copyable, dialog } from "../lib/widgets.js";
import { exportRecord } from "../model/records.js";
import { linkTo } from "./links.js";

/** @param {import("./table.js").Table} table */
export async function shareDialog(table) {
  const { game, node, saved, tree } = table;
  const [state, start] = await Promise.all([table.stateOf(node), table.stateOf(tree.root)]);
  const record = await exportRecord(saved, tree, start.fen);
  const file = URL.createObjectURL(new Blob([record], { type: "application/x-chess-pgn" }));
  const box = dialog(
    "Share",
    copyable("Link", linkTo(table, node, saved.isByLink && saved.mode === "play" ? "by-link" : "analysis"), 2),
    copyable("FEN", state.fen, 2),
    copyable(
      "PGN",
      record,
      9,
      h("a", { class: "button", href: file, download: `${shortName(game.name)}.pgn` }, "Download"),
    ),
  );
  box.addEventListener("close", () => URL.revokeObjectURL(file));
}
