// What the browser keeps: the games and the workshop's drafts, each under a key of its own, and the user's settings.
// For as long as a tab lasts, it also keeps how each view was left.

import { toast } from "../lib/dom.js";

/**
 * @typedef {object} Match The terms and the state of a game that is being played.
 * @property {(number | null)[]} levels By seat. A person has none.
 * @property {{ base: number, increment: number } | null} timing In milliseconds.
 * @property {number} pace The engine's time for a move, if there is no clock.
 * @property {number[]} left Each seat's time.
 * @property {{ reason: string, text?: string }} [result] For lists. The moves hold it too.
 *
 * @typedef {object} Saved
 * @property {1 | 2} version
 * @property {string} id
 * @property {string} game
 * @property {string} [title] The game's.
 * @property {string | null} fen
 * @property {[string, string][]} tags
 * @property {string[]} players
 * @property {import("./tree.js").StoredNode[]} nodes
 * @property {number} shown The node on the board.
 * @property {number} head The node that a match has reached, or at which a record with a result ends.
 * @property {number} bottom
 * @property {"play" | "analysis"} mode
 * @property {Match} [match]
 * @property {boolean} [isByLink] Whether its players send each other their moves as links.
 * @property {number} updated
 *
 * @typedef {{ version: 1, id: string, name: string, text: string, updated: number }} DefinitionDraft
 *
 * @typedef {object} Left How the views of one game were left.
 * @property {string} [play] The id of a game.
 * @property {string} [analysis]
 * @property {string} [fen] What stood on the board.
 * @property {string} [editor] An address.
 * @property {import("../views/editor.js").Draft} [draft] What the editor held at that address.
 */

const GAME = "anyboard.game.";
const DRAFT = "anyboard.draft.";
const LEFT = "anyboard.left.";
const SETTINGS = "anyboard.settings";

/**
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} [store]
 */
function read(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} [store]
 */
function write(key, value, store = "localStorage") {
  try {
    window[store].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    toast("Not saved: the browser's storage is full or turned off. Export this game, or delete old ones.");
    return false;
  }
}

export const newId = () =>
  crypto.getRandomValues(new Uint32Array(2)).reduce((text, part) => text + part.toString(36), "");

/**
 * @param {string} game
 * @param {Partial<Saved>} facts
 * @returns {Saved}
 */
export function newGame(game, facts) {
  const empty = { fen: null, tags: [], players: [], nodes: [], shown: 0, head: 0, bottom: 0, updated: Date.now() };
  return { version: 2, id: newId(), game, mode: "analysis", ...empty, ...facts };
}

/** @type {Map<string, Saved>} Games that the browser would not take, which last until the page is closed. */
const unsaved = new Map();

/** @param {Saved} saved */
export function saveGame(saved) {
  if (write(GAME + saved.id, saved)) unsaved.delete(saved.id);
  else unsaved.set(saved.id, saved);
}

/**
 * @param {string} id
 * @returns {Saved | undefined}
 */
export function loadGame(id) {
  const saved = unsaved.get(id) ?? read(GAME + id);
  return [1, 2].includes(saved?.version) && Array.isArray(saved.nodes) ? saved : undefined;
}

/** @param {string} id */
export function deleteGame(id) {
  localStorage.removeItem(GAME + id);
  sessionStorage.removeItem(GAME + id);
}

/** Keeps a game in which nothing has been done yet, without listing it. @param {Saved} saved */
export function saveUntouched(saved) {
  write(GAME + saved.id, saved, "sessionStorage");
}

/**
 * @param {string} id
 * @returns {Saved | undefined}
 */
export function loadUntouched(id) {
  return read(GAME + id, "sessionStorage") ?? undefined;
}

/**
 * @param {string} game
 * @returns {Left}
 */
export function leftIn(game) {
  return read(LEFT + game, "sessionStorage") ?? {};
}

/**
 * @param {string} game
 * @param {Left} changes
 */
export function leave(game, changes) {
  write(LEFT + game, { ...leftIn(game), ...changes }, "sessionStorage");
}

/**
 * The value of a tag, unless it only says that it is unknown.
 * @param {Pick<Saved, "tags">} saved
 * @param {string} name
 */
export function tagOf({ tags }, name) {
  const value = tags.find(([known]) => known.toLowerCase() === name.toLowerCase())?.[1].trim();
  return value && /[^?.*-]/.test(value) ? value.replace(/(\.\?\?)+$/, "") : undefined;
}

/**
 * All that is kept under keys with a prefix, the latest first.
 * @template {{ updated: number }} T
 * @param {string} prefix
 * @param {(id: string) => T | undefined} load
 */
function allOf(prefix, load) {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
    return ids.flatMap((id) => load(id) ?? []).sort((a, b) => b.updated - a.updated);
  } catch {
    return [];
  }
}

export const savedGames = () => allOf(GAME, loadGame);

/**
 * @param {string} id
 * @returns {DefinitionDraft | undefined}
 */
export const loadDraft = (id) => read(DRAFT + id) ?? undefined;

/** @param {DefinitionDraft} draft */
export const saveDraft = (draft) => write(DRAFT + draft.id, draft);

/** @param {string} id */
export const deleteDraft = (id) => localStorage.removeItem(DRAFT + id);

export const savedDrafts = () => allOf(DRAFT, loadDraft);

/**
 * Reports when another tab writes a game.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {() => void} listen
 */
export function watchGame(id, signal, listen) {
  addEventListener("storage", (event) => event.key === GAME + id && event.newValue && listen(), { signal });
}

const DEFAULTS = {
  version: 1,
  names: true,
  characters: true,
  sound: true,
  engine: true,
  arrows: true,
  lines: 3,
  threads: 1,
  hash: 32,
  level: 4,
  pace: 1000,
  timing: "",
};

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...read(SETTINGS) };

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  write(SETTINGS, Object.assign(settings, changes));
}
