// The engine's view of the position on the board: its lines, their arrows, and each seat's share.

import { legsOf } from "../engine/replies.js";
import { fill, h } from "../lib/dom.js";
import { button, onPress, toggle } from "../lib/widgets.js";
import { teamShare, verdictOf, verdictOfResult } from "../model/scores.js";
import { changeSettings, settings } from "../model/storage.js";
import { annotate } from "./annotate.js";
import { importDialog } from "./import.js";
import { moveText } from "./notation.js";
import { Review } from "./review.js";
import { shareDialog } from "./share.js";
import { Worths } from "./worths.js";

/** @import { Arrow } from "../board/arrows.js" */
/** @import { Line, State } from "../engine/replies.js" */
/** @import { TreeNode, Verdict } from "../model/tree.js" */

/** A search rests after this, unless the user asks for more. */
const SEARCH_MILLISECONDS = 20000;
const REDRAW_MILLISECONDS = 120;
const PLIES_SHOWN = 14;
/** A line that gives away more of a win than this gets no arrow. */
const ARROW_LOSS = 0.1;

export class Analysis {
  #score = h("b", { class: "score" });
  #progress = h("span", { class: "progress" });
  #lines = h("div", { class: "lines" });
  /** Rises with each search, so that what an old one finds is dropped. */
  #search = 0;
  /** @type {Arrow[]} */
  #arrows = [];

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    /** @type {Review} */
    this.reviewer = new Review(table);
    const power = toggle("Engine", settings.engine, (engine) => (changeSettings({ engine }), table.refresh()));
    // A solved game has no evaluation, and uses the cells' badges for its outcomes.
    this.worths = table.game.isSolved ? undefined : new Worths(table);
    const engine = h("div", { class: "engine" }, this.#score, this.#progress, power);
    this.head = h("div", {}, engine, this.#lines, this.worths?.element);
    const actions = [
      this.reviewer.button,
      button("Comment", () => annotate(table, table.node), { icon: "pen" }),
      button("Import", () => importDialog(table.referee), { icon: "import" }),
      button("Share", () => shareDialog(table), { icon: "export" }),
    ];
    this.undo = button("Undo the deletion", () => this.#undelete(), { icon: "undo" });
    this.foot = h("div", {}, this.undo, this.reviewer.element, h("div", { class: "actions four" }, actions));
    this.#lines.addEventListener("pointerleave", () => this.#showArrows(this.#arrows));
  }

  begin() {
    this.table.bar.hidden = false;
  }

  end() {
    this.#search++;
    this.table.searcher.stop();
    this.reviewer.stop();
    this.worths?.end();
    this.table.bar.hidden = true;
  }

  #undelete() {
    const node = this.table.tree.undelete();
    if (node) this.moved(node);
  }

  review() {
    this.reviewer.run();
  }

  /** A record may go on after a draw that nobody claimed, and so may an analysis. @param {State} state */
  allowsMove(state) {
    return state.choices.length > 0;
  }

  /** @param {TreeNode} node */
  moved(node) {
    this.table.goTo(node);
    this.table.changed();
  }

  /** @param {State} state */
  shown(state) {
    const { game, node, searcher } = this.table;
    this.#search++;
    searcher.stop();
    this.reviewer.draw();
    this.worths?.show();
    this.undo.hidden = this.table.tree.deleted.length === 0;
    if (state.result) node.verdict = verdictOfResult(game, state.result);
    const searches = settings.engine && !state.result && !this.reviewer.isRunning;
    this.#showVerdict(node.verdict, searches);
    this.#progress.replaceChildren(this.reviewer.isRunning ? "Reviewing…" : "");
    this.#lines.replaceChildren();
    this.#lines.style.setProperty("--lines", `${settings.engine ? settings.lines : 0}`);
    this.#showArrows((this.#arrows = []));
    if (searches) this.#analyse(node, state, `movetime ${SEARCH_MILLISECONDS}`);
  }

  /**
   * @param {TreeNode} node
   * @param {State} state
   * @param {string} limits
   */
  async #analyse(node, state, limits) {
    const { searcher, tree } = this.table;
    const [search, began] = [++this.#search, performance.now()];
    let isDue = false;
    /** @param {Line[]} lines */
    const report = (lines) => {
      if (isDue) return;
      isDue = true;
      setTimeout(() => ((isDue = false), this.#showLines(search, node, state, lines)), REDRAW_MILLISECONDS);
    };
    await searcher.search(tree.placeOf(node), limits, { options: { MultiPV: settings.lines }, report });
    const wasCutShort = search === this.#search && performance.now() - began > 0.9 * SEARCH_MILLISECONDS;
    if (!wasCutShort) return;
    const deeper = button("Go deeper", () => (deeper.remove(), this.#analyse(node, state, "infinite")));
    setTimeout(() => search === this.#search && this.#progress.append(deeper), 4 * REDRAW_MILLISECONDS);
  }

  /**
   * @param {number} search
   * @param {TreeNode} node
   * @param {State} state
   * @param {Line[]} found
   */
  async #showLines(search, node, state, found) {
    const { game, referee, tree } = this.table;
    if (search !== this.#search) return;
    const lines = found.filter(Boolean);
    const moves = lines.map((line) => line.moves.slice(0, PLIES_SHOWN));
    const sans = await referee.san(tree.placeOf(node), moves);
    if (search !== this.#search || node !== this.table.node) return;

    const verdicts = lines.map((line) => verdictOf(game, state, line));
    const [{ depth, speed }] = lines;
    if (!node.review && depth >= (node.verdict?.depth ?? 0)) node.verdict = verdicts[0];
    this.#showVerdict(verdicts[0], true);
    const pace = speed >= 1e6 ? `${(speed / 1e6).toFixed(1)} M` : `${Math.round(speed / 1e3)} k`;
    fill(this.#progress, [`Depth ${depth}`, speed >= 1e3 && ` · ${pace} nodes/s`]);
    const rows = lines.map((_, rank) => {
      const steps = sans[rank].map((san, ply) => this.#step(node, san, moves[rank].slice(0, ply + 1)));
      const onpointerenter = () => this.#showArrows(this.#arrowsOf(moves[rank][0], "best"));
      return h("div", { class: "line", onpointerenter }, h("b", {}, verdicts[rank].score), steps);
    });
    const focused = [...this.#lines.children].findIndex((row) => row.contains(document.activeElement));
    fill(this.#lines, rows);
    rows[focused]?.querySelector("button")?.focus();

    const share = (/** @type {number} */ rank) => teamShare(game, verdicts[rank].shares, state.army);
    const arrows = moves.map(([first], rank) => {
      return share(0) - share(rank) > ARROW_LOSS ? [] : this.#arrowsOf(first, rank === 0 ? "best" : "other");
    });
    this.#showArrows((this.#arrows = arrows.reverse().flat()));
  }

  /**
   * A move of a line, which plays the line so far.
   * @param {TreeNode} from
   * @param {string} san
   * @param {string[]} moves
   */
  #step(from, san, moves) {
    const play = async () => {
      let node = from;
      for (const move of moves) node = await this.table.extend(node, move);
      if (this.table.node === from) this.moved(node);
    };
    const attributes = { class: "move", tabindex: moves.length > 1 && -1, ...onPress(play) };
    return h("button", attributes, moveText(this.table.game, san));
  }

  /**
   * @param {string | undefined} move
   * @param {Arrow["style"]} style
   */
  #arrowsOf(move, style) {
    return legsOf(this.table.game, move ?? "").map((path) => ({ path, style }));
  }

  /** @param {Arrow[]} arrows */
  #showArrows(arrows) {
    this.table.board.showArrows("arrows", settings.arrows ? arrows : []);
  }

  /**
   * @param {Verdict | undefined} verdict
   * @param {boolean} isComing If there is none yet, the bar waits as it is.
   */
  #showVerdict(verdict, isComing) {
    const { art, bar, game, saved } = this.table;
    const count = game.armies.length;
    this.#score.textContent = verdict?.score ?? (isComing ? "…" : "");
    bar.classList.toggle("idle", !verdict && !isComing);
    if (bar.children.length === 0) {
      const colours = art.liveries.map(({ body, ink }) => ({ background: body, color: ink }));
      const parts = colours.map((style, army) => h("div", { style }, count > 2 && art.emblem(army), h("span")));
      fill(bar, parts);
    }
    /** @type {HTMLElement[]} */ ([...bar.children]).forEach((part, army) => {
      part.style.order = `${(army - game.seats[saved.bottom].army + count) % count}`;
      if (!verdict || !part.lastChild) return;
      const percent = Math.round(100 * verdict.shares[army]);
      part.style.flexGrow = `${100 * verdict.shares[army]}`;
      part.title = `${game.seats[army].name} ${percent}%`;
      part.lastChild.textContent = `${percent}`;
    });
    bar.ariaLabel = `Shares of the win: ${[...bar.children].map((it) => it.getAttribute("title") ?? "?").join(", ")}`;
  }
}
