// Opens the view that the address names, and opens it anew when the engine comes back.

import { backend, connection } from "./backend/backend.js";
import { byId, fill, h, messageOf, toast } from "./lib/dom.js";
import { readAddress } from "./lib/address.js";
import { openTable } from "./table/open.js";
import { editor } from "./views/editor.js";
import { gallery } from "./views/gallery.js";
import { rules } from "./views/rules.js";
import { workshop } from "./views/workshop.js";

const RETRY_MILLISECONDS = 1000;
const MOST_ADDRESS_CHARS = 64 << 10;

/** @type {Record<string, import("./lib/address.js").View>} */
const VIEWS = {
  ...{ "": gallery, editor, rules, workshop },
  ...{ play: openTable, analysis: openTable, game: openTable, "by-link": openTable, puzzles: openTable },
};

let life = new AbortController();

async function route() {
  life.abort();
  life = new AbortController();
  const { signal } = life;
  const address = readAddress();
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  main.ariaBusy = "true";
  try {
    if (location.hash.length > MOST_ADDRESS_CHARS)
      throw new Error(`a link has at most ${MOST_ADDRESS_CHARS} characters`);
    if (!Object.hasOwn(VIEWS, address.view)) throw new Error("There is no such page.");
    const content = await VIEWS[address.view](address, signal);
    if (signal.aborted) return;
    main.replaceChildren(content);
  } catch (cause) {
    if (signal.aborted) return;
    byId("heading").replaceChildren();
    const way = h("a", { href: "#/" }, "All games");
    main.replaceChildren(h("div", { class: "failure" }, h("p", { role: "alert" }, messageOf(cause)), way));
  }
  main.inert = false;
  main.ariaBusy = "false";
  byId("banner").hidden = true;
}

/** @param {string} reason */
function awaitEngine(reason) {
  life.abort();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const lost = (life = new AbortController());
  /** @type {HTMLElement} */ (document.querySelector("main")).inert = true;
  const { isBack } = backend;
  const way = isBack ? "Trying again…" : h("button", { onclick: route }, "Try again");
  fill(byId("banner"), [`${reason}. Your games are kept. `, way]);
  byId("banner").hidden = false;
  if (!isBack) return;
  const retry = async () => {
    const answers = await isBack();
    if (lost.signal.aborted) return;
    if (answers) route();
    else setTimeout(retry, RETRY_MILLISECONDS);
  };
  setTimeout(retry, RETRY_MILLISECONDS);
}

connection.onLoss = awaitEngine;
addEventListener("hashchange", () => route().then(() => scrollTo(0, 0)));
addEventListener("pagehide", () => life.abort());
addEventListener("pageshow", (event) => event.persisted && route());
addEventListener("unhandledrejection", (event) => toast(messageOf(event.reason)));
route().then(backend.settle);
