// Mouse, finger and keyboard on a board, and on the places beside it that pieces come from.

import { s, speak } from "../lib/dom.js";
import { UNIT, nextSpot } from "./geometry.js";

/** @import { Arrow } from "./arrows.js" */
/** @import { Board } from "./board.js" */
/**
 * @typedef {object} Handler A step is a cell's name, or the `data-step` of an element beside the board.
 * @property {(step: string) => boolean} wants Whether a finger there is meant for the board, and not to scroll.
 * @property {(step: string) => import("./art.js").Piece[] | undefined} press Gives the pieces to drag, if any.
 * @property {(step: string) => void} tap The press has ended where it began.
 * @property {(from: string, to: string | undefined) => void} drop
 * @property {() => void} cancel
 * @property {() => string[]} stops The cells that are worth a visit by Page Up and Page Down.
 * @property {(cell: string | undefined) => void} [point] The pointer or the cursor has come to a cell.
 */

const DRAG_PIXELS = 5;
/** @type {Record<string, { x: number, y: number }>} */
const WAYS = {
  ...{ ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 } },
  ...{ ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } },
};

/** @param {EventTarget | null} target */
function stepAt(target) {
  const element = target instanceof Element ? target.closest("[data-cell], [data-step]") : null;
  return element?.getAttribute("data-cell") ?? element?.getAttribute("data-step") ?? undefined;
}

/** @param {PointerEvent} event */
const stepUnder = (event) => stepAt(document.elementFromPoint(event.clientX, event.clientY));

export class Controls {
  /** @type {Arrow[]} */
  #drawn = [];
  /** @type {string | undefined} */
  #cursor;

  /**
   * @param {HTMLElement} area It holds the board, and any elements with `data-step`.
   * @param {Board} board
   * @param {Handler} handler
   */
  constructor(area, board, handler) {
    this.board = board;
    this.handler = handler;
    const { element } = board;
    element.setAttribute("tabindex", "0");
    element.setAttribute("role", "application");
    element.ariaLabel = "Board. The arrow keys move the cursor, Enter picks, and Page Down goes to the next choice.";
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("focus", () => this.#moveCursor(this.#cursor ?? handler.stops()[0]));
    element.addEventListener("blur", () => board.mark("cursor", []));
    // A click leaves the arrow keys to the move list.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("pointerdown", () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur());
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("pointerover", (event) => handler.point?.(stepAt(event.target)));
    area.addEventListener("pointerdown", (event) => this.#down(event));
    const holdPage = (/** @type {TouchEvent} */ event) => this.#isHeld && event.cancelable && event.preventDefault();
    area.addEventListener("touchstart", holdPage, { passive: false });
    area.addEventListener("click", (event) => {
      const step = event.detail === 0 && stepAt(event.target);
      if (!step || board.spots.has(step)) return;
      this.#activate(step);
      element.focus();
    });
  }

  /** Whether the finger that has just come down is the board's. */
  #isHeld = false;

  clearDrawing() {
    this.board.showArrows("drawn", (this.#drawn = []));
  }

  /** @param {string} step */
  #activate(step) {
    if (this.handler.press(step)) this.handler.tap(step);
  }

  /**
   * Follows a pointer until it is lifted.
   * @param {PointerEvent} start
   * @param {(event: PointerEvent) => void} move
   * @param {(event: PointerEvent) => void} end
   */
  #follow(start, move, end) {
    const gesture = new AbortController();
    /** @param {PointerEvent} event */
    const listen = (event) => {
      if (event.pointerId !== start.pointerId) return;
      if (event.type === "pointermove") return move(event);
      gesture.abort();
      end(event);
    };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      addEventListener(type, listen, { signal: gesture.signal });
    }
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const step = stepAt(event.target);
    this.#isHeld = Boolean(step && this.handler.wants(step));
    if (!step || !event.isPrimary) return;
    if (event.button === 2 && this.board.spots.has(step)) return this.#draw(event, step);
    if (event.button !== 0) return;
    // A finger that may only mean to scroll counts when it is lifted.
    if (event.pointerType === "touch" && !this.#isHeld) {
      const lift = (/** @type {PointerEvent} */ end) => end.type === "pointerup" && this.#activate(step);
      return this.#follow(event, () => {}, lift);
    }
    this.clearDrawing();
    const pieces = this.handler.press(step);
    if (pieces) this.#drag(event, step, pieces);
  }

  /**
   * @param {PointerEvent} start
   * @param {string} from
   * @param {import("./art.js").Piece[]} pieces
   */
  #drag(start, from, pieces) {
    const { board } = this;
    const size = UNIT * (board.element.getScreenCTM()?.a ?? 1) * (board.spots.get(from)?.size ?? 1) * 1.1;
    const attributes = { class: "ghost", viewBox: "0 0 100 100", width: size, height: size };
    const ghost = s("svg", attributes, board.art.stack(pieces, board.upward));
    /** @param {PointerEvent} event */
    const move = ({ clientX: x, clientY: y }) => {
      if (!ghost.isConnected && Math.hypot(x - start.clientX, y - start.clientY) < DRAG_PIXELS) return;
      if (!ghost.isConnected) document.body.append(ghost);
      board.pieceOn(from)?.classList.add("lifted");
      ghost.style.translate = `${x - size / 2}px ${y - size / 2}px`;
    };
    this.#follow(start, move, (event) => {
      const to = ghost.isConnected ? stepUnder(event) : from;
      ghost.remove();
      board.pieceOn(from)?.classList.remove("lifted");
      if (event.type === "pointercancel") this.handler.cancel();
      else if (to === from) this.handler.tap(from);
      else this.handler.drop(from, to && board.spots.has(to) ? to : undefined);
    });
  }

  /**
   * The right button draws an arrow or a ring, or rubs one out.
   * @param {PointerEvent} start
   * @param {string} from
   */
  #draw(start, from) {
    /** @param {PointerEvent} event */
    const withArrow = (event) => {
      const path = [...new Set([from, stepUnder(event) ?? from])];
      const others = this.#drawn.filter((arrow) => `${arrow.path}` !== `${path}`);
      /** @type {Arrow} */
      const arrow = { path, style: start.shiftKey || start.ctrlKey ? "warning" : "drawn" };
      return others.length < this.#drawn.length ? others : [...others, arrow];
    };
    const show = (/** @type {Arrow[]} */ arrows) => this.board.showArrows("drawn", arrows);
    this.#follow(
      start,
      (event) => show(withArrow(event)),
      (event) => show((this.#drawn = withArrow(event))),
    );
  }

  /** @param {string | undefined} cell */
  #moveCursor(cell) {
    this.#cursor = cell ?? [...this.board.spots.keys()][0];
    this.board.mark("cursor", [{ cell: this.#cursor, style: "cursor" }]);
    this.handler.point?.(this.#cursor);
    speak(this.board.describe(this.#cursor));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key } = event;
    const spot = this.board.spots.get(this.#cursor ?? "");
    if (!spot || event.altKey || event.ctrlKey || event.metaKey) return;
    if (Object.hasOwn(WAYS, key)) {
      this.#moveCursor(nextSpot([...this.board.spots.values()], spot, WAYS[key]).name);
    } else if (key === "PageDown" || key === "PageUp") {
      const stops = this.handler.stops();
      if (key === "PageUp") stops.reverse();
      this.#moveCursor(stops[(stops.indexOf(spot.name) + 1) % stops.length] ?? spot.name);
    } else if (key === "Enter" || key === " ") this.#activate(spot.name);
    else if (key === "Escape") this.handler.cancel();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
