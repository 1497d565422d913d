// Brings in a position or a record, as a game of its own, so that the one on the board is never lost.

import { addressOf, visit } from "../lib/address.js";
import { fill, h, messageOf } from "../lib/dom.js";
import { button, dialog } from "../lib/widgets.js";
import { importRecord, listRecords } from "../model/records.js";
import { saveGame } from "../model/storage.js";

/** Text whose first word has the slashes or commas of a board, and is no tag, result or move number. */
const POSITION = /^(?![[{]|1\/2|\d+\.)\S*[/,]\S*[/,]/;

/** What was typed and not imported, for the next time that the dialog opens. */
let unfinished = "";

/** @param {import("../engine/referee.js").Referee} referee */
export function importDialog(referee) {
  const { name } = referee.game;
  const text = h("textarea", { rows: 7, "aria-label": "FEN or PGN", placeholder: "Paste a FEN or a PGN" }, unfinished);
  text.addEventListener("input", () => (unfinished = text.value));
  /** @param {string} address */
  const leave = (address) => ((unfinished = ""), box.close(), visit(address));
  const file = h("input", { type: "file", "aria-label": "A file of games" });
  const error = h("p", { class: "error", role: "alert" });
  const list = h("div", { class: "records" });
  /** @param {() => Promise<void>} work */
  const attempt = (work) => {
    error.textContent = "";
    box.ariaBusy = "true";
    const report = (/** @type {unknown} */ cause) => (error.textContent = messageOf(cause));
    return work()
      .catch(report)
      .finally(() => (box.ariaBusy = "false"));
  };
  /** @param {Blob} source @param {number} number */
  const open = async (source, number) => {
    const saved = await importRecord(name, source, number);
    if (!box.open) return;
    saveGame(saved);
    leave(addressOf("game", saved.id));
  };
  /** @param {Blob} source @param {unknown} [fault] What to say if it holds no game at all. */
  const read = async (source, fault) => {
    list.replaceChildren();
    const { games, isCut } = await listRecords(name, source);
    if (games.length === 1) return open(source, 1);
    if (fault && games.every((it) => it.error)) throw fault;
    const rows = games.map(({ title, error }, index) => {
      const choose = () => attempt(() => open(source, index + 1));
      return error ? h("p", { class: "error" }, error) : button(`${index + 1}. ${title}`, choose);
    });
    fill(list, [h("p", {}, `Choose one of ${isCut ? "the first " : ""}${games.length} games:`), ...rows]);
  };
  const readText = async () => {
    const typed = text.value.trim();
    if (!typed) throw new Error("paste a FEN or a PGN, or choose a file");
    // Moves too may have commas, so a line that is no position gets a second chance.
    if (!POSITION.test(typed.replace(/\s*\n\s*/g, ""))) return read(new Blob([typed]));
    const state = await referee.stateOfText(typed).catch(async (cause) => {
      await read(new Blob([typed]), cause).catch(() => Promise.reject(cause));
    });
    if (state && box.open) leave(addressOf("analysis", name, { fen: state.fen }));
  };
  /** @param {FileList | null | undefined} files */
  const readFile = (files) => files?.[0] && attempt(() => read(files[0]));
  file.addEventListener("change", () => readFile(file.files));
  const buttons = h(
    "div",
    { class: "buttons" },
    file,
    button("Import", () => attempt(readText), { isPrimary: true }),
  );
  const box = dialog("Import", text, error, list, buttons);
  box.addEventListener("dragover", (event) => event.preventDefault());
  box.addEventListener("drop", (event) => readFile(event.dataTransfer?.files) && event.preventDefault());
}
