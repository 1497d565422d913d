// Where a game is invented: its definition beside its board, which follows each change.

import { request } from "../backend/requests.js";
import { Art } from "../board/art.js";
import { Board } from "../board/board.js";
import { Referee } from "../engine/referee.js";
import { Session } from "../engine/session.js";
import { addressOf, rename, visit } from "../lib/address.js";
import { fill, h, messageOf } from "../lib/dom.js";
import { isPacked, pack, shortName, unpack } from "../lib/packed.js";
import { button, confirm, copyable, dialog, field, heading, iconButton } from "../lib/widgets.js";
import { deleteDraft, loadDraft, newId, saveDraft, savedDrafts } from "../model/storage.js";
import { diagrams } from "./diagrams.js";
import { Source } from "./source.js";

/** @import { DefinitionDraft } from "../model/storage.js" */
/** @import { Problem } from "./source.js" */

const PAUSE_MILLISECONDS = 250;
const EXAMPLE = `version = 1
extends = "chess"   # or glinski, xiangqi, space-hex91 …
summary = "Chess with camels for knights"

# Moves are in Betza notation: W and F step, R and B slide,
# N, C and Z leap. f is forward, m only moves, c only captures.
[pieces]
N = { name = "camel", moves = "C" }
`;

class Workshop {
  /** The name of the game as it is written now, if that has no mistake. */
  #game = "";
  #timer = 0;
  #edits = 0;
  #preview = h("section", { class: "preview" });
  #drafts = h("div", { class: "drafts" });

  /**
   * @param {DefinitionDraft} draft It is stored at the first change.
   * @param {AbortSignal} life
   */
  constructor(draft, life) {
    this.draft = draft;
    this.session = new Session(life);
    this.source = new Source(draft.text);
    this.name = h("input", { value: draft.name, maxlength: 40, spellcheck: "false", autocapitalize: "off" });
    for (const control of [this.name, this.source.text]) control.addEventListener("input", () => this.#changed());
    life.addEventListener("abort", () => clearTimeout(this.#timer));
    this.exits = [
      button("Play", () => visit(addressOf("play", this.#game)), { isPrimary: true }),
      button("Play by link", () => visit(addressOf("by-link", this.#game))),
      button("Analyse", () => visit(addressOf("analysis", this.#game))),
      button("Share", () => this.#share()),
    ];
    const actions = h(
      "div",
      { class: "exits" },
      this.exits,
      button("Download", () => this.#download()),
    );
    const desk = h("section", { class: "desk" }, field("Name", this.name), this.source.element, actions, this.#drafts);
    this.element = h("div", { class: "rules workshop" }, desk, this.#preview);
    this.#listDrafts();
  }

  #changed() {
    const { draft } = this;
    Object.assign(draft, { name: this.name.value.trim(), text: this.source.text.value, updated: Date.now() });
    if (saveDraft(draft)) rename(addressOf("workshop", draft.id));
    this.#edits++;
    this.#offer("");
    this.element.ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), PAUSE_MILLISECONDS);
  }

  /** @param {string} game */
  #offer(game) {
    this.#game = game;
    for (const exit of this.exits) exit.disabled = !game;
  }

  async check() {
    const edits = this.#edits;
    const found = await this.#examine().catch((cause) => ({
      ...{ game: "", view: undefined },
      problems: [{ text: messageOf(cause), isWarning: false }],
    }));
    if (edits !== this.#edits) return;
    this.source.mark(found.problems);
    this.#offer(found.view ? found.game : "");
    // The last good board stays in sight while a mistake is mended.
    if (found.view) fill(this.#preview, found.view);
    this.#preview.classList.toggle("stale", !found.view);
    this.element.ariaBusy = "false";
  }

  async #examine() {
    const { name, text } = this.draft;
    const game = await pack(name, text);
    /** @type {{ errors: string[], warnings: string[] }} */
    const { errors, warnings } = JSON.parse(await request(game, "check"));
    /** @type {(isWarning: boolean) => (message: string) => Problem} */
    const problem = (isWarning) => (message) => {
      const [, file, line, cause] = /^(.*?):(\d+): (.*)$/s.exec(message) ?? [];
      const isOwn = file === name && !cause.endsWith("(inherited by this game)");
      return isOwn ? { line: +line, text: cause, isWarning } : { text: message, isWarning };
    };
    const problems = [...errors.map(problem(false)), ...warnings.map(problem(true))];
    return { game, problems, view: errors.length === 0 ? await this.#draw(game) : undefined };
  }

  /** The start, on which a click shows where a piece may go. @param {string} name */
  async #draw(name) {
    const referee = await Referee.over(this.session, name);
    const [art, start] = await Promise.all([Art.of(referee.game), referee.state({ fen: null, moves: [] })]);
    const board = new Board(art, { bottom: 0 });
    board.showPieces(start.pieces);
    Object.assign(board.element, { role: "img", ariaLabel: "The start of the game" });
    board.element.addEventListener("click", ({ clientX, clientY }) => {
      const cell = document.elementsFromPoint(clientX, clientY).find((it) => it.hasAttribute("data-cell"));
      const paths = start.choices
        .map(({ legs }) => legs[0] ?? [])
        .filter(([from]) => from === cell?.getAttribute("data-cell"));
      const targets = new Set(paths.map((path) => path[path.length - 1]));
      board.mark(
        "picking",
        [...targets].map((cell) => ({ cell, style: board.stacks.has(cell) ? "capture" : "target" })),
      );
    });
    const { cells, seats, summary } = referee.game;
    const facts = `${seats.length} seats · ${cells.size} cells · ${start.choices.length} first moves`;
    return [art.sheet, board.element, h("p", { class: "facts" }, h("b", {}, summary), facts), diagrams(art)];
  }

  #share() {
    dialog("Share", copyable("Link", new URL(addressOf("rules", this.#game), location.href).href, 5));
  }

  #download() {
    const href = URL.createObjectURL(new Blob([this.draft.text], { type: "application/toml" }));
    h("a", { href, download: `${this.draft.name}.toml` }).click();
    setTimeout(() => URL.revokeObjectURL(href));
  }

  #listDrafts() {
    const others = savedDrafts().filter(({ id }) => id !== this.draft.id);
    const rows = others.map(({ id, name, updated }) => {
      const when = new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const remove = () => confirm("Delete this draft?", "Delete", () => (deleteDraft(id), this.#listDrafts()));
      const link = h("a", { href: addressOf("workshop", id) }, h("b", {}, name), ` ${when}`);
      return h("li", {}, link, iconButton("cross", `Delete ${name} of ${when}`, remove));
    });
    fill(this.#drafts, rows.length > 0 ? [h("h2", {}, "Your drafts"), h("ul", {}, rows)] : []);
  }
}

/** Opens a stored draft, the game of a link, or an example. @type {import("../lib/address.js").View} */
export async function workshop({ name }, life) {
  const begun = isPacked(name)
    ? { name: shortName(name), text: await unpack(name) }
    : { name: "my-game", text: EXAMPLE };
  const draft =
    !name || isPacked(name)
      ? { version: /** @type {const} */ (1), id: newId(), updated: 0, ...begun }
      : loadDraft(name);
  if (!draft) throw new Error("This browser has no such draft. To pass one on, use Share.");
  const view = new Workshop(draft, life);
  await view.check();
  if (!life.aborted) heading("Workshop", "", {});
  return view.element;
}
