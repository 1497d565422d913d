// The terms of a new game: who sits where, the clock and the start.

import { request, shuffledStart } from "../backend/requests.js";
import { FULL_STRENGTH } from "../engine/searcher.js";
import { addressOf, visit } from "../lib/address.js";
import { h, messageOf } from "../lib/dom.js";
import { button, dialog, field, oneAtATime, select } from "../lib/widgets.js";
import { Referee } from "../engine/referee.js";
import { changeSettings, newGame, saveGame, settings } from "../model/storage.js";

/** @import { Game } from "../engine/replies.js" */
/** @import { Saved } from "../model/storage.js" */

/** @type {Record<number, string>} */
const LEVEL_WORDS = { 0: "the easiest", [FULL_STRENGTH]: "full strength" };
/** @type {[number, string][]} */
const PACES = [
  [20, "No time at all"],
  [300, "A moment"],
  [1000, "1 second"],
  [3000, "3 seconds"],
  [10000, "10 seconds"],
];
const TIMING = /^(\d*[.,]?\d+)\s*(?:[+|]\s*(\d*[.,]?\d+))?$/;
const MOST_MINUTES = 600;

/** Reads minutes and the seconds added at each move, such as `5+3`. @param {string} text */
function readTiming(text) {
  if (!text.trim()) return null;
  const [, minutes = "0", seconds = "0"] = TIMING.exec(text.trim()) ?? [];
  const [base, increment] = [minutes, seconds].map((part) => Number(part.replace(",", ".")));
  if (!(base + increment > 0 && base <= MOST_MINUTES && increment <= MOST_MINUTES)) {
    throw new Error(`write the clock as minutes + seconds a move, such as 5+3, each at most ${MOST_MINUTES}`);
  }
  return { base: Math.ceil(base * 60000), increment: Math.ceil(increment * 1000) };
}

/** A clock that has only an increment starts with one. @param {import("../model/storage.js").Match["timing"]} timing */
export const firstTime = (timing) => (timing ? timing.base || timing.increment : 0);

/**
 * @param {(number | null)[]} levels
 * @param {string} timingText
 * @param {number} pace
 * @returns {Partial<Saved>}
 */
function matchOf(levels, timingText, pace) {
  const timing = readTiming(timingText);
  const people = levels.filter((level) => level === null).length;
  const players = levels.map((level) => (level !== null ? `anyboard, level ${level}` : people > 1 ? "Person" : "You"));
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => `${part}`.padStart(2, "0"));
  /** @type {[string, string][]} */
  const tags = [["Date", date.join(".")]];
  if (timing) tags.push(["TimeControl", `${timing.base / 1000}+${timing.increment / 1000}`]);
  const match = { levels, timing, pace, left: levels.map(() => firstTime(timing)) };
  return { mode: "play", match, players, tags, bottom: Math.max(0, levels.indexOf(null)) };
}

/**
 * The user in the first seat, and the engine in the others.
 * @param {Game} game
 */
export function usualMatch(game) {
  const level = game.isSolved ? FULL_STRENGTH : settings.level;
  const levels = game.seats.map((_, seat) => (seat === 0 ? null : level));
  return matchOf(levels, "", settings.pace);
}

/** People in every seat, who send each other links. @param {Game} game */
export function matchByLink(game) {
  const terms = matchOf(
    game.seats.map(() => null),
    "",
    settings.pace,
  );
  return { ...terms, isByLink: true };
}

/**
 * Offers the game's other starts, some of which the engine has to make first.
 * @param {Game} game
 * @param {HTMLSelectElement} menu
 */
export async function offerSetups(game, menu) {
  /** @type {string[]} */
  const made = JSON.parse(await request(game.name, "setups"));
  const setups = [...game.setups, ...made.map((fen, index) => ({ name: `Set-up ${index + 1}`, fen }))];
  if (setups.length > 1) menu.add(new Option("A random set-up", setups[Math.floor(Math.random() * setups.length)].fen));
  for (const { name, fen } of setups) menu.add(new Option(name, fen));
}

/** @param {import("./table.js").Table} table */
export function newGameDialog(table) {
  const { art, game, saved, state } = table;
  const terms = saved.match ?? usualMatch(game).match;
  /** @type {[string | number, string][]} */
  const levels = Array.from({ length: FULL_STRENGTH + 1 }, (_, level) => {
    return [level, [`Engine, level ${level}`, LEVEL_WORDS[level] ?? []].flat().join(": ")];
  });
  const seats = game.seats.map((_, seat) => select([["", "A person"], ...levels], terms?.levels[seat] ?? ""));
  const clock = h("input", { list: "timings", placeholder: "None, or 5+3", value: settings.timing });
  const timings = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+0"].map((value) => h("option", { value }));
  const pace = select(PACES, settings.pace);
  const start = select([["", "The usual start"]], "");
  if (state && state.fen !== game.start && !state.result) {
    start.add(new Option("The position on the board", state.fen, false, saved.mode === "analysis"));
  }
  offerSetups(game, start);
  const [, family = game.name, size = ""] = /^(.*?)(?:-([a-z]*\d\w*))?$/.exec(game.name) ?? [];
  const board = h("input", { value: size, placeholder: "Such as 12x10" });
  const error = h("p", { class: "error", role: "alert" });

  const begin = async () => {
    const chosen = seats.map((menu) => (menu.value ? +menu.value : null));
    const match = matchOf(chosen, clock.value, +pace.value);
    const isResized = game.isSolved && board.value.trim() !== size;
    const wanted = [family, board.value.toLowerCase().replaceAll(" ", "").replace("×", "x")].filter(Boolean).join("-");
    const trial = new AbortController();
    const { name } = isResized ? (await Referee.of(wanted, trial.signal).finally(() => trial.abort())).game : game;
    const level = game.isSolved ? undefined : chosen.find((it) => it !== null);
    changeSettings({ timing: clock.value, pace: +pace.value, level: level ?? settings.level });
    const fresh = newGame(name, { fen: (!isResized && start.value) || (await shuffledStart(name)), ...match });
    if (!box.open) return;
    box.close();
    saveGame(fresh);
    visit(addressOf("game", fresh.id));
  };
  const rotate = () => {
    const values = seats.map((menu) => menu.value);
    seats.forEach((menu, seat) => (menu.value = values.at(seat - 1) ?? ""));
  };
  const submit = oneAtATime(() => begin().catch((cause) => (error.textContent = messageOf(cause))));
  const buttons = [button("Change seats", rotate, { icon: "turn" }), button("Start", submit, { isPrimary: true })];
  const box = dialog(
    "New game",
    seats.map((menu, seat) => field([art.emblem(seat), game.seats[seat].name], menu)),
    field("Clock", clock),
    h("datalist", { id: "timings" }, timings),
    field("With no clock, the engine takes", pace),
    game.isSolved && field("Board", board),
    field("Start from", start),
    error,
    h("div", { class: "buttons" }, buttons),
  );
  box.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && event.target instanceof HTMLInputElement && submit(),
  );
}
