// What a stored game says of itself: who played, when, and with what result.

import { h } from "../lib/dom.js";
import { verdictWords } from "../model/scores.js";
import { tagOf } from "../model/storage.js";

/** @import { Saved } from "../model/storage.js" */

/** @param {Saved} saved */
export function resultOf(saved) {
  if (saved.match) return saved.match.result && verdictWords(saved.match.result.text ?? saved.match.result.reason);
  return tagOf(saved, "Result")
    ?.replaceAll("1/2", "½")
    .replace(/^(\S+)-(\S+)$/, (text) => text.replaceAll("-", "–"));
}

/** The players, if any is named. A record fills in a seat's name for one that is not. @param {Saved} saved */
export function playersOf(saved) {
  const isNamed = saved.match || saved.players.some((name) => saved.tags.some(([, value]) => value.trim() === name));
  return isNamed ? saved.players.join(" – ") : undefined;
}

/** @param {Saved} saved */
export function occasionOf(saved) {
  const date = tagOf(saved, "Date") ?? tagOf(saved, "UTCDate");
  return [tagOf(saved, "Event"), tagOf(saved, "Site"), date].filter(Boolean).join(" · ");
}

/** The heading of an imported game. @param {Saved} saved */
export function about(saved) {
  const [players, result] = [playersOf(saved), resultOf(saved)];
  const details = [result && tagOf(saved, "Termination"), occasionOf(saved)].filter(Boolean).join(" · ");
  if (saved.match || !(players || result || details)) return undefined;
  return h("div", { class: "about" }, h("div", {}, h("b", {}, players), h("b", {}, result)), details);
}
