// The place that a board lies in, which magnifies it where its cells are too small for a finger.

import { h } from "../lib/dom.js";
import { iconButton } from "../lib/widgets.js";
import { UNIT } from "./geometry.js";

const SMALL_PIXELS = 36;
const ZOOMED_PIXELS = 46;

/** @param {import("./board.js").Board} board */
export function lens(board) {
  const pane = h("div", { class: "lens" }, board.element);
  let zoom = 1;
  const cellPixels = () => (UNIT * (board.element.getScreenCTM()?.a ?? 1)) / zoom;
  const toggle = () => {
    zoom = zoom > 1 ? 1 : ZOOMED_PIXELS / cellPixels();
    pane.style.setProperty("--zoom", `${zoom}`);
    button.ariaPressed = `${zoom > 1}`;
    pane.scrollTo((pane.scrollWidth - pane.clientWidth) / 2, pane.scrollHeight);
  };
  const button = Object.assign(iconButton("zoom", "Zoom", toggle), { ariaPressed: "false" });
  new ResizeObserver(() => (button.hidden = zoom === 1 && cellPixels() >= SMALL_PIXELS)).observe(pane);
  return { field: h("div", { class: "field-of-play" }, pane), button };
}
