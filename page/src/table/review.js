// Has the engine review the main line, and shows what it finds: faults, better lines, and how the game went.

import { readJudged } from "../engine/replies.js";
import { fill, h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { FAULTS, markOf } from "../model/glyphs.js";
import { REVIEWER } from "../model/records.js";
import { verdictOfReview } from "../model/scores.js";
import { graph } from "./graph.js";
import { Tally } from "./tally.js";

/** @import { TreeNode } from "../model/tree.js" */

/** For each position: the nodes of `anyboard analyse`, unless the game or the machine is slow. */
const LIMITS = "nodes 200000 movetime 500";
/** Of the line that is given in place of a mistake. */
const BETTER_PLIES = 6;
/** What an earlier review said, in a record that was exported and has come back. */
const EARLIER = new RegExp(
  ` ?${REVIEWER}( \\([^)]*\\))?( (?<name>${FAULTS.map((it) => it.name).join("|")})(\\. \\S+ was best\\.)?)?(?<why> (?:It|The move played) [^.]*\\.)?`,
  "i",
);

export class Review {
  #label = new Text();
  #reason = h("p", { class: "reason" });
  #graph = h("div");
  isRunning = false;
  #life = new AbortController();

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.button = button(this.#label, () => (this.isRunning ? this.#finish() : void this.run()), { icon: "graph" });
    this.tally = new Tally(table);
    this.element = h("div", { class: "review", hidden: true }, this.#reason, this.#graph, this.tally.element);
  }

  stop() {
    this.#life.abort();
    this.isRunning = false;
  }

  #finish() {
    this.stop();
    this.table.changed();
    this.table.refresh();
  }

  /** Goes on where it left off, or starts again if it has seen every move. */
  async run() {
    const { table } = this;
    const line = [table.tree.root, ...table.tree.mainLine()];
    if (line.every((node) => node.review)) this.#forget();
    const own = (this.#life = new AbortController());
    const searcher = table.newSearcher(AbortSignal.any([own.signal, table.life]));
    this.isRunning = true;
    table.refresh();
    try {
      for (let next; (next = line.findIndex((node) => !node.review)) >= 0;) {
        // The engine takes a line of legal moves, so one begins after each null move.
        const first = line[next].restart ? next : Math.max(0, next - 1);
        const end = line.findIndex((node, index) => index > first && node.restart);
        await this.#judge(searcher, line.slice(first, end < 0 ? undefined : end));
        if (own.signal.aborted || !line[next].review) return;
      }
    } finally {
      if (!own.signal.aborted) this.#finish();
    }
  }

  /** Takes out all that reviews have put in, except lines that the user has made their own. */
  #forget() {
    const { table } = this;
    const { tree } = table;
    const kept = new Set([...tree.mainLine(), ...tree.pathTo(table.node)]);
    for (const node of tree.from(tree.root)) {
      node.review = undefined;
      const opensLine = node.isSuggested && !node.parent?.isSuggested && !kept.has(node);
      if (opensLine && tree.from(node).every((it) => it.isSuggested)) tree.prune(node);
    }
    table.changed();
  }

  /**
   * @param {import("../engine/searcher.js").Searcher} searcher
   * @param {TreeNode[]} nodes A position, and the moves from it.
   */
  async #judge(searcher, nodes) {
    const { table } = this;
    const { signal } = this.#life;
    let suggesting = Promise.resolve();
    /** @param {string} reply */
    const listen = (reply) => {
      const judged = readJudged(reply);
      const node = judged && nodes[judged.ply];
      if (!judged || !node || (judged.ply === 0 && node.review)) return;
      const verdict = verdictOfReview(table.game, judged);
      const { fault, isOnly, text } = judged;
      [node.review, node.verdict] = [{ shares: verdict?.shares, fault, isOnly, text: text || undefined }, verdict];
      dropEarlier(node);
      if (judged.fault) suggesting = suggesting.then(() => this.#suggest(nodes[judged.ply - 1], judged.better, signal));
      this.draw();
    };
    const moves = nodes.slice(1).map((node) => node.text);
    await searcher.search(table.tree.placeOf(nodes[0]), `${LIMITS} review ${moves.join(" ")}`, { listen });
    await suggesting;
  }

  /**
   * @param {TreeNode} from
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  async #suggest(from, moves, signal) {
    const { table } = this;
    const isKnown = from.children.some((child) => child.text === moves[0]);
    for (const move of isKnown ? [] : moves.slice(0, BETTER_PLIES)) {
      from = Object.assign(await table.extend(from, move), { isSuggested: true });
    }
    if (!signal.aborted) table.changed();
  }

  draw() {
    const { table } = this;
    const line = table.tree.mainLine();
    const judged = line.filter((node) => node.review).length;
    this.#label.data = this.isRunning ? `Stop ${Math.floor((100 * judged) / line.length)}%` : "Review";
    this.button.disabled = line.length === 0;
    this.element.hidden = judged === 0 && !this.isRunning;
    this.#reason.textContent = table.node.review?.text ?? "";
    fill(this.#graph, [!this.element.hidden && graph(table, [table.tree.root, ...line])]);
    this.tally.show(line);
  }
}

/** @param {TreeNode} node */
function dropEarlier(node) {
  const { name, why } = EARLIER.exec(node.comment ?? "")?.groups ?? {};
  if (!name && !why) return;
  const mark = markOf({ review: { fault: name?.toLowerCase(), isOnly: why?.includes("only good move") } });
  node.comment = node.comment?.replace(EARLIER, "").trim() || undefined;
  node.glyphs = node.glyphs?.filter((glyph) => glyph !== mark);
}
