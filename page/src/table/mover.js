// Lets the user make a move on the board, and asks which is meant where several share their cells.

import { Controls } from "../board/controls.js";
import { Picker, goesOn, handStep } from "../board/picker.js";
import { capitalised, h, speak } from "../lib/dom.js";

/** @import { Mark } from "../board/board.js" */
/** @import { Choice, State } from "../engine/replies.js" */

export class Mover {
  picker = new Picker();
  /** @type {State | undefined} */
  #state;
  /** Whether the press that is going on began on what was picked already. */
  #wasPicked = false;
  #wasDragged = false;
  /** @type {HTMLElement | undefined} */
  #chooser;

  /**
   * @param {import("./table.js").Table} table
   * @param {HTMLElement} field Where the chooser appears.
   */
  constructor(table, field) {
    this.table = table;
    this.field = field;
    /** @type {Controls} */
    this.controls = new Controls(table.stage, table.board, {
      wants: (step) => this.picker.leadsTo(step) || this.picker.startsAt(step),
      press: (step) => this.#press(step),
      tap: () => this.#wasPicked && !this.picker.hasLifted() && this.#cancel(),
      drop: (_, to) => (to && this.picker.leadsTo(to) ? this.#pick(to, true) : this.#cancel()),
      cancel: () => this.#cancel(),
      stops: () => [...this.picker.next()].filter((step) => table.board.spots.has(step)),
      point: (cell) => table.situation.inspect(cell),
    });
  }

  /** @param {State | undefined} state The position in which the user may move. */
  offer(state) {
    if (state && state === this.#state) return this.#show();
    this.#state = state;
    this.picker = new Picker(state);
    this.#cancel();
  }

  /** Whether the last move was dragged, and so has been seen to move. */
  takeWasDragged() {
    const wasDragged = this.#wasDragged;
    this.#wasDragged = false;
    return wasDragged;
  }

  /** @param {Choice} choice */
  play(choice) {
    const { table } = this;
    if (this.#state) table.mode.moved(table.add(table.node, this.#state, choice));
  }

  #cancel() {
    if (this.#chooser?.contains(document.activeElement) && this.#chooser.matches(":has(:focus-visible)")) {
      this.table.board.element.focus();
    }
    this.#chooser?.remove();
    this.picker.reset();
    this.#show();
  }

  /** @param {string} step */
  #press(step) {
    const { picker, table } = this;
    table.situation.inspect(step);
    if (this.#chooser?.isConnected) this.#cancel();
    this.#wasPicked = !picker.leadsTo(step) && picker.picked.at(-1) === step;
    if (!this.#wasPicked) this.#pick(step, false);
    if (picker !== this.picker || this.#chooser?.isConnected || picker.picked.at(-1) !== step) return undefined;
    const held = this.#state?.hands.find((it) => handStep(it) === step);
    return held ? [held] : table.board.stacks.get(step);
  }

  /**
   * @param {string} step
   * @param {boolean} isDragged
   */
  #pick(step, isDragged) {
    const choices = this.picker.pick(step);
    this.#wasDragged = isDragged && choices.length === 1;
    this.#show();
    if (choices.length === 1) this.play(choices[0]);
    else if (choices.length > 1) this.#ask(choices);
    else if (this.picker.picked.length > 0) speak(`Next: ${[...this.picker.next()].join(", ")}`);
  }

  #show() {
    const { board, stage, outcomes } = this.table;
    const { picked } = this.picker;
    /** @type {Mark[]} */
    const marks = picked.filter((step) => board.spots.has(step)).map((cell) => ({ cell, style: "picked" }));
    /** @type {Mark[]} These lie over the pieces, which may fill their cells. */
    const rings = [];
    for (const cell of picked.length > 0 ? this.picker.next() : []) {
      if (board.stacks.has(cell)) rings.push({ cell, style: "capture" });
      else if (board.spots.has(cell)) marks.push({ cell, style: "target" });
    }
    board.mark("picking", marks);
    board.mark("rings", rings);
    for (const place of stage.querySelectorAll("[data-step]")) {
      place.ariaPressed = `${place.getAttribute("data-step") === picked[0]}`;
    }
    outcomes?.mark();
  }

  /** The kind that a choice promotes to, or gates. @param {Choice} choice */
  #newKind({ becomes, san }) {
    const gated = this.table.game.kinds.findIndex(({ symbol }) => san.includes(`/${symbol}`));
    return gated < 0 ? becomes : gated;
  }

  /** The pieces that a choice leaves on its last cell, if they tell it from the others. @param {Choice} choice */
  #outcome(choice) {
    const stack = this.table.board.stacks.get(choice.legs[0][0]) ?? [];
    const top = stack.at(-1);
    if (!top) return [];
    const kind = this.#newKind(choice);
    if (kind !== undefined) return [{ ...top, kind }];
    const partner = goesOn(choice) ? undefined : this.table.board.stacks.get(choice.legs[1]?.[0])?.slice(-1);
    return partner ?? stack.slice(-Number(/:(\d+)$/.exec(choice.text)?.[1] ?? stack.length));
  }

  /**
   * What tells a choice from the others, in words.
   * @param {Choice} choice
   * @param {Choice[]} choices
   */
  #label(choice, choices) {
    const { board, game } = this.table;
    const [[from], second] = choice.legs;
    const [pieces, height] = [this.#outcome(choice), board.stacks.get(from)?.length];
    const name = pieces[0] && game.kinds[pieces[0].kind].name;
    if (second && name && !goesOn(choice)) return `Castle: ${name} ${second[0]} to ${second.at(-1)}`;
    if (this.#newKind(choice) !== undefined) return capitalised(name);
    if (Number(height) > 1) return `${pieces.length === height ? "All" : "Top"} ${pieces.length}`;
    if (choices.some((other) => other.legs.length > 1 && !goesOn(other))) return "No castling";
    return choices.some((other) => other.becomes !== undefined) ? "No promotion" : "";
  }

  /** @param {Choice[]} choices */
  #ask(choices) {
    const { art, board, game } = this.table;
    /** @param {Choice} choice */
    const option = (choice) => {
      const pieces = this.#outcome(choice);
      const title = choice.becomes === undefined ? choice.text : game.kinds[choice.becomes].name;
      const legs = choice.legs.map((path) => ({ path, style: /** @type {const} */ ("drawn") }));
      const preview = () => board.showArrows("drawn", legs);
      const attributes = { title, "data-move": choice.text, onfocus: preview, onpointerenter: preview };
      const picture = pieces.length > 0 && art.picture(...pieces);
      const words = [h("b", {}, this.#label(choice, choices)), h("span", {}, choice.san)];
      return h("button", { ...attributes, onclick: () => this.play(choice) }, picture, words);
    };
    // A plain move comes first, and then promotions, to the kind that reaches most.
    const reach = (/** @type {Choice} */ { becomes }) => {
      const diagram = becomes === undefined ? undefined : game.kinds[becomes].diagram;
      return becomes === undefined ? game.cells.size : new Set(diagram?.quiet.concat(diagram.captures)).size;
    };
    /** @param {Choice} a @param {Choice} b */
    const order = (a, b) =>
      a.legs.length - b.legs.length || reach(b) - reach(a) || a.text.localeCompare(b.text, "en", { numeric: true });
    const options = choices.toSorted(order).map(option);
    const dismiss = () => (this.#cancel(), this.controls.clearDrawing());
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const at = options.findIndex((it) => it === document.activeElement);
      const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (way) options.at((at + way) % options.length)?.focus();
      else if (event.key === "Escape") dismiss();
      else return;
      event.preventDefault();
    };
    const onpointerdown = (/** @type {Event} */ event) => event.target === this.#chooser && dismiss();
    const list = h("div", { role: "dialog", "aria-label": "Which move?", onkeydown }, options);
    // A finger that has just picked the cell must not also press the button that appears under it.
    const chooser = (this.#chooser = h("div", { class: "chooser fresh", onpointerdown }, list));
    addEventListener("pointerdown", () => chooser.classList.remove("fresh"), { once: true, capture: true });
    list.addEventListener("click", (it) => it.detail > 0 && chooser.matches(".fresh") && it.stopPropagation(), true);
    chooser.addEventListener("mousedown", (event) => event.preventDefault());
    this.field.append(chooser);
    options[0].focus({ preventScroll: true });
  }
}
