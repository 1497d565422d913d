// The text of a definition, with its lines numbered and its problems marked.

import { fill, h } from "../lib/dom.js";

/** @typedef {{ line?: number, text: string, isWarning: boolean }} Problem */

export class Source {
  /** @type {Problem[]} */
  #problems = [];
  #gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  #list = h("ul", { class: "problems", "aria-live": "polite" });
  text = h("textarea", { "aria-label": "Definition", wrap: "off", spellcheck: "false", autocapitalize: "off" });
  element = h("div", {}, h("div", { class: "source" }, this.#gutter, this.text), this.#list);

  /** @param {string} value */
  constructor(value) {
    this.text.value = value;
    this.text.addEventListener("input", () => this.#number());
    this.text.addEventListener("scroll", () => (this.#gutter.scrollTop = this.text.scrollTop));
    this.#number();
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    this.#problems = problems;
    this.#number();
    const item = (/** @type {Problem} */ { line, text, isWarning }) => {
      const place = line && h("button", { type: "button", onclick: () => this.#select(line) }, `Line ${line}`);
      return h("li", { class: isWarning ? "doubts" : "error" }, place, h("span", {}, text));
    };
    fill(this.#list, problems.map(item));
  }

  #number() {
    const numbers = this.text.value.split("\n").map((_, index) => {
      const problem = this.#problems.find(({ line }) => line === index + 1);
      return h("div", { class: problem && (problem.isWarning ? "doubted" : "wrong"), title: problem?.text }, index + 1);
    });
    fill(this.#gutter, numbers).scrollTop = this.text.scrollTop;
  }

  /** @param {number} line */
  #select(line) {
    const lines = this.text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);
    this.text.focus();
    this.text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.text.scrollTop = ((line - 1) * this.text.scrollHeight) / lines.length - this.text.clientHeight / 2;
  }
}
