// Buttons, fields and dialogs.

import { byId, fill, h, s } from "./dom.js";

/** @import { Child } from "./dom.js" */

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7z",
  turn: "M4 11a8 8 0 0 1 14-4l2 2M20 4v5h-5M20 13a8 8 0 0 1-14 4l-2-2M4 20v-5h5",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  flag: "M5 21V4c5-3 8 3 14 0v10c-6 3-9-3-14 0",
  plus: "M12 5v14M5 12h14",
  cross: "M6 6l12 12M18 6L6 18",
  import: "M12 3v12M7 10l5 5 5-5M4 17v3h16v-3",
  export: "M12 15V3M7 8l5-5 5 5M4 17v3h16v-3",
  settings: "M4 7h8M17 7h3M4 17h3M12 17h8M14.5 4v6M9.5 14v6",
  graph: "M3 20h18M4 15l5-6 5 4 6-8",
  pen: "M4 20l1-5L16 4l4 4L9 19z",
  zoom: "M10 4a6 6 0 1 0 0 12a6 6 0 0 0 0-12M15 15l6 6M7.5 10h5M10 7.5v5",
  draw: "M5 9h14M5 15h14",
  pointer: "M6 3l13 10-6 1-3 6z",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: ICONS[name] }));
}

/**
 * An action that does nothing while its last run is unfinished, as on the second half of a double click.
 * @param {() => unknown} act
 */
export function oneAtATime(act) {
  let isRunning = false;
  return async () => {
    if (isRunning) return;
    isRunning = true;
    try {
      await act();
    } finally {
      isRunning = false;
    }
  };
}

let isMouse = false;

/**
 * Handlers for a button that the engine's work draws anew. A click is lost if that happens while the mouse is down, so
 * the press itself acts. A tap or a key comes all at once.
 * @param {() => unknown} act
 */
export function onPress(act) {
  return {
    onpointerdown: (/** @type {PointerEvent} */ { pointerType, button }) =>
      (isMouse = pointerType === "mouse") && button === 0 && act(),
    onclick: (/** @type {MouseEvent} */ { detail }) => (!isMouse || detail === 0) && act(),
  };
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} act
 * @param {{ icon?: Icon, isPrimary?: boolean }} [style]
 */
export function button(label, act, style = {}) {
  const attributes = { type: "button", class: style.isPrimary && "primary", onclick: oneAtATime(act) };
  return h("button", attributes, style.icon && icon(style.icon), label);
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} act
 */
export function iconButton(name, label, act) {
  return h("button", { type: "button", class: "bare", title: label, "aria-label": label, onclick: act }, icon(name));
}

/**
 * @param {[string | number, string][]} options Each a value and its text.
 * @param {string | number} chosen
 * @param {(value: string) => unknown} [change]
 */
export function select(options, chosen, change) {
  const items = options.map(([value, text]) => h("option", { value, selected: `${value}` === `${chosen}` }, text));
  const element = h("select", {}, items);
  element.addEventListener("change", () => change?.(element.value));
  return element;
}

/**
 * @param {Child | Child[]} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  const name = h("span", {}, label);
  control.ariaLabel = name.textContent;
  return h("label", { class: "field" }, name, control);
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} change
 */
export function toggle(label, isOn, change) {
  const box = h("input", { type: "checkbox", role: "switch", checked: isOn });
  box.addEventListener("change", () => change(box.checked));
  return h("label", { class: "toggle" }, box, label);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {number} rows
 * @param {HTMLElement} [extra]
 */
export function copyable(label, value, rows, extra) {
  const text = h("textarea", { rows, readonly: true, "aria-label": label }, value);
  text.addEventListener("focus", () => text.select());
  const copy = button("Copy", () => navigator.clipboard.writeText(value).then(() => (copy.textContent = "Copied")));
  // A host without HTTPS gives a page no clipboard.
  return h("div", { class: "copyable" }, h("div", {}, h("b", {}, label), extra, navigator.clipboard && copy), text);
}

/**
 * Opens a dialog, which Escape or a click beside it closes.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function dialog(title, ...content) {
  const element = h("dialog", { "aria-label": title });
  const close = iconButton("cross", "Close", () => element.close());
  element.append(h("div", {}, h("h2", {}, title), ...content, close));
  // The event `close` waits for the next frame, and by then another dialog may be open.
  new MutationObserver(() => element.open || element.remove()).observe(element, { attributeFilter: ["open"] });
  // The second half of the double click that opened it is not meant for it.
  let isFresh = true;
  element.addEventListener("mousedown", (event) => {
    isFresh &&= event.detail > 1;
    if (!isFresh && event.target === element) element.close();
  });
  element.addEventListener("click", (event) => isFresh && event.detail > 1 && event.stopPropagation(), true);
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * @param {string} question
 * @param {string} answer
 * @param {() => unknown} act
 * @param {Child} [detail]
 */
export function confirm(question, answer, act, detail) {
  const agree = () => (box.close(), act());
  const buttons = [button("Cancel", () => box.close()), button(answer, agree, { isPrimary: true })];
  const box = dialog(question, detail, h("div", { class: "buttons" }, buttons));
}

/**
 * Names the game in the page's header, with a tab for each thing that one can do with it.
 * @param {string} title
 * @param {string} current
 * @param {Record<string, string | (() => unknown)>} tabs Each an address or an action.
 */
export function heading(title, current, tabs) {
  document.title = `${title} · anyboard`;
  const items = Object.entries(tabs).map(([label, target]) => {
    const state = { "aria-current": label === current && "page" };
    return typeof target === "string"
      ? h("a", { href: target, ...state }, label)
      : h("button", { type: "button", onclick: () => label !== current && target(), ...state }, label);
  });
  const hadFocus = byId("heading").contains(document.activeElement);
  fill(byId("heading"), [h("h1", {}, title), h("nav", {}, items)]);
  if (hadFocus) items.find((item) => item.ariaCurrent)?.focus();
}
