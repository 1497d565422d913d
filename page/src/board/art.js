// A game's pictures of pieces, and its colours, from the engine's sheet.

import { request } from "../backend/requests.js";
import { s } from "../lib/dom.js";
import { settings } from "../model/storage.js";

/** @import { Game, PlacedPiece } from "../engine/replies.js" */
/** @typedef {Omit<PlacedPiece, "cell">} Piece */

/** The most buried pieces that show under the top one. */
const MOST_SLABS = 5;

export class Art {
  /** @param {Game} game */
  static async of(game) {
    const svg = await request(game.name, `sheet/${settings.characters ? "characters" : "figures"}`);
    const sheet = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    return new Art(game, sheet);
  }

  /**
   * @param {Game} game
   * @param {HTMLElement} sheet
   */
  constructor(game, sheet) {
    this.game = game;
    /** It must be in the document for any picture to show. */
    this.sheet = sheet;
    sheet.classList.add("sheet");
    this.shades = (sheet.dataset.shades ?? "").split(" ");
    this.border = sheet.dataset.border;
    this.traits = new Set(sheet.dataset.traits?.split(" "));
    this.liveries = [...sheet.querySelectorAll("[data-body]")].map((emblem) => ({
      body: emblem.getAttribute("data-body") ?? "",
      ink: emblem.getAttribute("data-ink") ?? "",
    }));
  }

  /**
   * In a box from 0 to 100.
   * @param {Piece} piece
   * @param {number} [upward] The direction of the board that points up the screen.
   */
  piece({ seat, kind, isInactive, number }, upward = this.game.seats[seat].facing) {
    const angle = this.traits.has("turns") ? upward - this.game.seats[seat].facing : 0;
    const figure = s("use", { href: `#piece-${seat}-${kind}`, transform: angle !== 0 && `rotate(${angle} 50 50)` });
    const lettering = { class: "number", x: 50, y: 68, fill: this.liveries[seat].ink };
    const label = number !== undefined && s("text", { ...lettering, "font-size": number > 99 ? 29 : 36 }, number);
    return s("g", { class: isInactive && "inactive" }, figure, label);
  }

  /**
   * The top piece, on a slab for each one under it.
   * @param {Piece[]} stack From the bottom up.
   * @param {number} [upward]
   */
  stack(stack, upward) {
    const top = this.piece(stack[stack.length - 1], upward);
    if (stack.length === 1) return top;
    // A number needs the whole cell.
    if (stack.at(-1)?.number !== undefined) return top;
    const slabs = stack.slice(-1 - MOST_SLABS, -1).map(({ seat }, level) => {
      const fill = this.liveries[seat].body;
      return s("rect", { class: "slab", x: 18, y: 86 - 9 * level, width: 64, height: 9, rx: 4, fill });
    });
    const shrink = 1 - 0.09 * slabs.length;
    top.setAttribute("transform", `translate(${50 - 50 * shrink}) scale(${shrink})`);
    const count = [s("circle", { cx: 85, cy: 16, r: 14 }), s("text", { x: 85, y: 23 }, stack.length)];
    return s("g", {}, slabs, top, s("g", { class: "height" }, count));
  }

  /** A picture to stand among text. @param {Piece[]} stack */
  picture(...stack) {
    return s("svg", { class: "picture", viewBox: "0 0 100 100", "aria-hidden": "true" }, this.stack(stack));
  }

  /** @param {number} seat */
  emblem(seat) {
    const shape = s("use", { href: `#emblem-${this.game.seats[seat].army}` });
    return s("svg", { class: "emblem", viewBox: "-4 -4 108 108", "aria-hidden": "true" }, shape);
  }

  /** @param {Piece} piece */
  nameOf({ seat, kind, number, isInactive }) {
    const words = [isInactive && "inactive", this.game.seats[seat].name, this.game.kinds[kind].name, number];
    return words.filter(Boolean).join(" ");
  }
}
