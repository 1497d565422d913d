// The engine's scores as shares of the win.

import { SIGNS } from "./glyphs.js";

/** @import { Game, Judged, Line, Result, State } from "../engine/replies.js" */
/** @import { Verdict } from "./tree.js" */

/** The lead, in hundredths of a pawn, that raises the odds of a win by a factor of e. */
const SPREAD = 272;
/** The score of a win whose length is unknown, in a game that is not solved. */
const KNOWN_WIN = 10000;

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {Game} game */
export const countTeams = (game) => new Set(game.seats.map((seat) => seat.team)).size;

/**
 * The share of an army's whole team.
 * @param {Game} game
 * @param {number[]} shares
 * @param {number} army
 */
export function teamShare(game, shares, army) {
  return sum(shares.filter((_, other) => game.seats[other].team === game.seats[army].team));
}

/**
 * 1 for a certain win, -1 for a certain loss, and else 0.
 * @param {Game} game
 * @param {{ mate?: number, cp?: number }} score
 */
function certainty({ isSolved }, { mate, cp = 0 }) {
  if (mate !== undefined) return mate > 0 ? 1 : -1;
  return isSolved || Math.abs(cp) >= KNOWN_WIN ? Math.sign(cp) : 0;
}

/**
 * @param {Game} game
 * @param {{ mate?: number, cp?: number }} score
 * @param {number} sign -1 to give it for the other side.
 */
function leadText(game, score, sign) {
  const pawns = (sign * (score.cp ?? 0)) / 100;
  if (score.mate) return `#${sign * score.mate}`.replace("-", "−");
  if (certainty(game, score)) return SIGNS[pawns > 0 ? 18 : 19];
  return `${pawns > 0 ? "+" : ""}${pawns.toFixed(2)}`.replace("-", "−");
}

/**
 * @param {Game} game
 * @param {number[]} bySeat
 */
const byArmy = ({ armies, seats }, bySeat) =>
  armies.map((_, army) => sum(bySeat.filter((_, seat) => seats[seat].army === army)));

/**
 * Between two sides, the score is the first one's. Among more, it is the mover's share.
 * @param {Game} game
 * @param {State} state
 * @param {Line} line
 * @returns {Verdict}
 */
export function verdictOf(game, state, line) {
  const { armies, seats } = game;
  const isOurs = armies.map((seat) => seat.team === seats[state.army].team);
  const [sure, ours] = [certainty(game, line), sum(isOurs.map(Number))];
  const chance = sure ? (sure + 1) / 2 : 1 / (1 + Math.exp(-(line.cp ?? 0) / SPREAD));
  const isDuel = countTeams(game) === 2;
  const shares =
    isDuel || line.seats.length === 0
      ? isOurs.map((is) => (is ? chance / ours : (1 - chance) / (armies.length - ours)))
      : byArmy(game, line.seats);
  const sign = isDuel && !isOurs[0] ? -1 : 1;
  const share = `${Math.round(100 * teamShare(game, shares, state.army))}%`;
  return { shares, score: isDuel || line.mate ? leadText(game, line, sign) : share, depth: line.depth };
}

/**
 * @param {Game} game
 * @param {Judged} judged
 * @returns {Verdict | undefined}
 */
export function verdictOfReview(game, judged) {
  const [chances, total] = [byArmy(game, judged.chances), sum(judged.chances)];
  const score = countTeams(game) === 2 ? leadText(game, judged, 1) : "";
  return total > 0 ? { shares: chances.map((chance) => chance / total), score, depth: judged.depth } : undefined;
}

/**
 * @param {Game} game
 * @param {Result} result
 * @returns {Verdict}
 */
export function verdictOfResult(game, result) {
  const won = game.armies.map((_, army) => Number(result.places[army] === 1));
  return { shares: won.map((it) => it / sum(won)), score: scoreText(game, result), depth: 0 };
}

/** @param {number} score */
export function fraction(score) {
  return (
    { 0.25: "¼", 0.3333: "⅓", 0.5: "½", 0.6667: "⅔", 0.75: "¾" }[score] ?? `${+score.toFixed(2)}`.replace("-", "−")
  );
}

/**
 * @param {Game} game
 * @param {Result} result
 */
function scoreText(game, { scores }) {
  return countTeams(game) === 2 ? scores.slice(0, 2).map(fraction).join("–") : "End";
}

/** The first sentence of a result in words, without the ranking that may follow. @param {string} text */
export const verdictWords = (text) => text.replace(/\.( 1\. .*)?$/, "");

/** A random throw, by its odds. @param {State} state */
export function throwDice({ odds }) {
  const ways = odds.flatMap(([text, count]) => Array(count).fill(text));
  return /** @type {string} */ (ways[Math.floor(Math.random() * ways.length)]);
}
