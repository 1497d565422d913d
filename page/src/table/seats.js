// A card for each seat: who sits there, its hand, its points and its clock.

import { handStep } from "../board/picker.js";
import { fill, h } from "../lib/dom.js";
import { fraction } from "../model/scores.js";

/** @import { State } from "../engine/replies.js" */

const LOW_MILLISECONDS = 10000;

/**
 * Whether a note has a word for each seat.
 * @param {import("../engine/replies.js").Game} game
 * @param {[string, string]} note
 */
export function isBySeat(game, [name, text]) {
  const words = text.split(" ");
  return name !== "dice" && words.length === game.seats.length && words.every((word) => /\d/.test(word));
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const seconds = Math.max(0, milliseconds) / 1000;
  const tenths = milliseconds < LOW_MILLISECONDS ? `.${Math.floor((seconds * 10) % 10)}` : "";
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}${tenths}`;
}

export class SeatCards {
  top = h("div", { class: "seats top" });
  bottom = h("div", { class: "seats bottom" });

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.cards = table.game.seats.map((seat, index) => {
      const [player, facts, hand] = ["player", "facts", "hand"].map((name) => h("span", { class: name }));
      const clock = h("span", { class: "clock", role: "timer", hidden: true });
      const turn = { class: "bare who", title: `Turn the board to ${seat.name}`, onclick: () => table.turnTo(index) };
      const who = h("button", turn, table.art.emblem(index), h("b", {}, seat.name), player);
      const element = h("div", { class: "seat", "data-seat": seat.letter }, who, facts, hand, clock);
      return { element, player, facts, hand, clock };
    });
  }

  /** Puts the seats that face up the screen below the board, and the others above it as they sit, from the left. */
  arrange() {
    const { game, saved } = this.table;
    const count = game.seats.length;
    const across = (/** @type {number} */ seat) => {
      const turn = game.seats[seat].facing - game.seats[saved.bottom].facing;
      return -((turn + 360) % 360);
    };
    const order = [...game.seats.keys()].sort((a, b) => across(a) - across(b));
    const isNear = (/** @type {number} */ seat) => game.seats[seat].army === game.seats[saved.bottom].army;
    const cards = (/** @type {number[]} */ seats) => seats.map((seat) => this.cards[seat].element);
    fill(this.bottom, cards(order.filter(isNear)));
    fill(this.top, cards(order.filter((seat) => !isNear(seat))));
    this.top.classList.toggle("crowded", count > 2);
    this.bottom.classList.toggle("crowded", this.bottom.children.length > 1);
    this.cards.forEach(({ player }, seat) => {
      const [name = "", level] = [saved.players[seat], saved.match?.levels[seat]];
      const isPartner = !isNear(seat) && game.seats[seat].team === game.seats[saved.bottom].team;
      const who = typeof level === "number" ? `level ${level}` : name !== game.seats[seat].name && name;
      player.textContent = [isPartner && "partner", who].filter(Boolean).join(", ");
    });
  }

  /** @param {State} state */
  show(state) {
    const [{ art, game }, { result }] = [this.table, state];
    const notes = state.notes.filter((note) => isBySeat(game, note));
    this.cards.forEach(({ element, facts, hand }, seat) => {
      const isOut = state.out.includes(seat) && game.seats.length > 2;
      element.classList.toggle("to-move", !result && seat === state.player);
      element.classList.toggle("out", isOut);
      const figures = notes.map(([title, text]) => h("span", { title }, text.split(" ")[seat].replace("-", "−")));
      const score = result && notes.length === 0 && h("span", { title: "score" }, fraction(result.scores[seat]));
      fill(facts, [isOut && h("em", {}, "out"), ...figures, score]);
      const places = state.hands.filter((held) => held.seat === seat && held.count > 0);
      const buttons = places.map((held) => {
        const label = `${held.count} ${game.kinds[held.kind].name} in hand`;
        const attributes = { class: "bare", "data-step": handStep(held), title: label, "aria-label": label };
        return h("button", attributes, art.picture(held), held.count > 1 && h("i", {}, held.count));
      });
      fill(hand, buttons);
    });
  }

  /**
   * @param {number[] | undefined} times
   * @param {number} [running]
   */
  showClocks(times, running) {
    this.cards.forEach(({ clock }, seat) => {
      const text = times ? clockText(times[seat]) : "";
      clock.hidden = !times;
      clock.classList.toggle("running", seat === running);
      clock.classList.toggle("low", Number(times?.[seat]) < LOW_MILLISECONDS);
      if (clock.textContent !== text) clock.textContent = text;
    });
  }
}
