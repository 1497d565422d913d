// Draws a board from its description: cells, pieces, and marks on them.

import { fill, s } from "../lib/dom.js";
import { settings } from "../model/storage.js";
import { arrow } from "./arrows.js";
import { UNIT, axesOf, boxOf, distance, pointsText, spotsOf } from "./geometry.js";

/** @import { PlacedPiece } from "../engine/replies.js" */
/** @import { Arrow } from "./arrows.js" */
/** @import { Art } from "./art.js" */
/** @import { Spot } from "./geometry.js" */
/**
 * @typedef {"last" | "check" | "picked" | "target" | "capture" | "quiet-reach" | "capture-reach" | "cursor" | "zone"} Style
 * @typedef {{ cell: string, style: Style }} Mark
 * @typedef {{ cell: string, style: string, text: string, title: string }} Badge
 */

const MARGIN = 3;
/** The size of the names along a board's sides, as a part of the board's. */
const AXIS_LETTERS = 0.024;
/** Few pieces on many small cells may be larger than a cell. */
const PLANET_SCALE = 1.9;
const GLIDE = { duration: 180, easing: "ease-out" };
/** @type {Partial<Record<Style, number>>} The radius of the marks that are round. */
const RADII = { check: 52, target: 14, capture: 43, "quiet-reach": 15, "capture-reach": 29 };
/** @type {typeof RADII} Discs on a grid fill their cells, so a mark under one must reach further. */
const GRID_RADII = { last: 57, picked: 57, cursor: 50, check: 64 };
const STAR = "50,8 60,37 91,38 66,56 75,86 50,68 25,86 34,56 9,38 40,37";

export class Board {
  #layers = {
    cells: s("g", { class: "cells" }),
    names: s("g", { class: "names" }),
    goal: s("g"),
    position: s("g"),
    picking: s("g"),
    pieces: s("g", { class: "pieces" }),
    rings: s("g"),
    arrows: s("g"),
    drawn: s("g"),
    badges: s("g"),
    cursor: s("g"),
  };
  /** @type {Map<string, Spot>} */
  spots = new Map();
  /** @type {Map<string, PlacedPiece[]>} From the bottom up. */
  stacks = new Map();
  /** The direction of the board that points up the screen. */
  upward = 90;
  /** The width over the height. */
  aspect = 1;
  /** @type {Map<string, () => void>} How to draw each layer again, when the board is turned. */
  #painters = new Map();

  /**
   * @param {Art} art
   * @param {{ bottom?: number, isBare?: boolean }} [style] A bare board names no cells.
   */
  constructor(art, { bottom, isBare = false } = {}) {
    this.art = art;
    this.isBare = isBare;
    this.element = s("svg", { class: "board" }, Object.values(this.#layers));
    this.turnTo(bottom);
    const goals = art.game.zones.filter((zone) => zone.name === "goal").flatMap((zone) => zone.cells);
    const star = (/** @type {string} */ cell) =>
      this.#on(cell, { class: "mark goal", "data-mark": cell }, s("polygon", { points: STAR }));
    this.#paint("goal", () => goals.map(star));
  }

  /** @param {number} [seat] With none, the board lies as it is described. */
  turnTo(seat) {
    const { art } = this;
    this.upward = seat === undefined ? 90 : art.game.seats[seat].facing;
    this.spots = spotsOf(art.game, 90 - this.upward);
    const spots = [...this.spots.values()];
    if (art.traits.has("planets")) for (const spot of spots) spot.size *= PLANET_SCALE;
    const tiles = spots.map(({ name, shade, outline }) => {
      const colour = art.shades[shade % art.shades.length];
      const stroke = art.border || (outline.length > 4 ? art.shades[0] : colour);
      return s("polygon", { "data-cell": name, points: pointsText(outline), fill: colour, stroke });
    });
    fill(this.#layers.cells, [...tiles, s("use", { href: "#ornaments", transform: `rotate(${this.upward - 90})` })]);
    this.#frame(spots);
    for (const paint of this.#painters.values()) paint();
  }

  /** Fits the picture round the board, and names the cells: along the sides if it can, or else each one. @param {Spot[]} spots */
  #frame(spots) {
    const box = boxOf(spots);
    const isNamed = settings.names && !this.isBare && !this.art.traits.has("planets");
    const axes = isNamed ? axesOf(spots, this.art.traits) : undefined;
    const letters = AXIS_LETTERS * Math.max(box.right - box.left, box.bottom - box.top);
    const margin = axes ? 1.6 * letters : MARGIN;
    const [width, height] = [box.right - box.left + margin + MARGIN, box.bottom - box.top + margin + MARGIN];
    this.element.setAttribute("viewBox", `${box.left - margin} ${box.top - MARGIN} ${width} ${height}`);
    this.aspect = width / height;
    this.#layers.names.classList.toggle("axes", Boolean(axes));
    const along = axes && [
      ...axes.columns.map(([name, x]) => s("text", { x, y: box.bottom + 1.15 * letters, "font-size": letters }, name)),
      ...axes.rows.map(([name, y]) =>
        s("text", { x: box.left - 0.8 * letters, y: y + letters / 3, "font-size": letters }, name),
      ),
    ];
    /** @param {Spot} spot */
    const within = ({ name, centre, size }) =>
      s("text", { x: centre.x, y: centre.y + 7 * size, "font-size": 21 * size, "data-name": name }, name);
    fill(this.#layers.names, along ?? (isNamed ? spots.map(within) : []));
  }

  /**
   * @param {"goal" | "position" | "picking" | "pieces" | "rings" | "arrows" | "drawn" | "badges" | "cursor"} layer
   * @param {() => (SVGElement | undefined)[]} draw
   */
  #paint(layer, draw) {
    const paint = () => void fill(this.#layers[layer], draw());
    this.#painters.set(layer, paint);
    paint();
  }

  /**
   * An element whose box, from 0 to 100, lies on a cell.
   * @param {string} cell
   * @param {import("../lib/dom.js").Attributes} attributes
   * @param {SVGElement[]} content
   */
  #on(cell, attributes, ...content) {
    const { centre, size } = /** @type {Spot} */ (this.spots.get(cell));
    const transform = `translate(${centre.x - (size * UNIT) / 2} ${centre.y - (size * UNIT) / 2}) scale(${size})`;
    return s("g", attributes, s("g", { transform }, content));
  }

  /**
   * @param {PlacedPiece[]} pieces
   * @param {boolean} [glides] Whether pieces that have moved are seen to move.
   */
  showPieces(pieces, glides = false) {
    const before = this.stacks;
    this.stacks = new Map();
    for (const piece of pieces) this.stacks.set(piece.cell, [...(this.stacks.get(piece.cell) ?? []), piece]);
    this.#paint("pieces", () => {
      for (const name of this.#layers.names.querySelectorAll("[data-name]")) {
        name.classList.toggle("covered", this.stacks.has(name.getAttribute("data-name") ?? ""));
      }
      return [...this.stacks].map(([at, stack]) =>
        this.#on(at, { "data-piece": at }, this.art.stack(stack, this.upward)),
      );
    });
    if (glides && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.#glide(before);
  }

  /** Brings each piece that is new on its cell from the nearest cell that has lost its like. @param {Map<string, PlacedPiece[]>} before */
  #glide(before) {
    /** @param {PlacedPiece[] | undefined} stack */
    const look = (stack) => stack?.slice(-1).map(({ seat, kind, number }) => [seat, kind, number].join())[0];
    /** @param {string} cell */
    const centre = (cell) => /** @type {Spot} */ (this.spots.get(cell)).centre;
    const left = [...before.keys()].filter((cell) => look(before.get(cell)) !== look(this.stacks.get(cell)));
    for (const [cell, stack] of this.stacks) {
      if (look(stack) === look(before.get(cell))) continue;
      const origins = left.filter((origin) => look(before.get(origin)) === look(stack)).map(centre);
      const to = centre(cell);
      const [from] = origins.sort((a, b) => distance(a, to) - distance(b, to));
      const element = from && this.pieceOn(cell);
      if (!element) continue;
      this.#layers.pieces.append(element);
      element.animate({ transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"] }, GLIDE);
    }
  }

  /** @param {string} cell */
  pieceOn(cell) {
    return this.#layers.pieces.querySelector(`[data-piece="${CSS.escape(cell)}"]`);
  }

  /**
   * @param {"position" | "picking" | "rings" | "cursor"} layer
   * @param {Mark[]} marks
   */
  mark(layer, marks) {
    /** @param {Mark} mark */
    const shape = ({ cell, style }) => {
      const attributes = { class: `mark ${style}`, "data-mark": cell };
      const r = (this.art.traits.has("grid") && GRID_RADII[style]) || RADII[style];
      if (r) return this.#on(cell, attributes, s("circle", { cx: 50, cy: 50, r }));
      return s("polygon", { ...attributes, points: pointsText(this.spots.get(cell)?.outline ?? []) });
    };
    this.#paint(layer, () => marks.map(shape));
  }

  /**
   * @param {"arrows" | "drawn"} layer The engine's or the user's.
   * @param {Arrow[]} arrows
   */
  showArrows(layer, arrows) {
    this.#paint(layer, () => arrows.map((it) => arrow(this.spots, it)));
  }

  /** @param {Badge[]} badges */
  showBadges(badges) {
    /** @param {Badge} badge */
    const shape = ({ cell, style, text, title }) => {
      const attributes = { class: `badge ${style}`, "data-badge": cell, role: "img", "aria-label": title };
      const plate = s("rect", { x: 84 - 15 * text.length, y: 0, width: 16 + 15 * text.length, height: 33, rx: 16 });
      const words = s("text", { x: 92 - 7.5 * text.length, y: 25 }, text);
      return this.#on(
        cell,
        attributes,
        s("g", { class: "plate", transform: "translate(-52 2) scale(1.5)" }, plate, words),
      );
    };
    this.#paint("badges", () => badges.map(shape));
  }

  /** What is on a cell, in words. @param {string} cell */
  describe(cell) {
    const names = this.stacks.get(cell)?.map((piece) => this.art.nameOf(piece));
    return `${cell}: ${names?.reverse().join(" over ") ?? "empty"}`;
  }
}
