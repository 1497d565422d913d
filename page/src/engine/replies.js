// Reads the engine's replies, as docs/reference/protocol.md gives them. Seats and kinds become their numbers.

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ letter: string, name: string, team: number, facing: number, army: number }} Seat
 * @typedef {{ name: string, shade: number, centre: Point, outline: Point[] }} Cell
 * @typedef {{ from: string, quiet: string[], captures: string[] }} Diagram
 * @typedef {{ symbol: string, name: string, diagram?: Diagram }} Kind
 * @typedef {{ cell: string, seat: number, kind: number, isInactive?: boolean, number?: number }} PlacedPiece
 * @typedef {{ seat: number, kind: number, count: number }} Held
 * @typedef {{ scores: number[], reason: string, places: number[], text: string }} Result
 * @typedef {{ subject: string, winner?: number, plies?: number }} Outcome Of a move or a cell, with best play.
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {boolean} isSolved Whether the engine knows every position's outcome.
 * @property {string} start
 * @property {Seat[]} seats
 * @property {Seat[]} armies The seats that own pieces.
 * @property {Map<string, Cell>} cells
 * @property {Kind[]} kinds
 * @property {{ seat: number, kind: number }[]} held What may be in hand.
 * @property {{ name: string, cells: string[] }[]} zones
 * @property {string[]} rules
 * @property {{ name: string, fen: string }[]} setups
 *
 * @typedef {object} Choice
 * @property {string} text
 * @property {string} san
 * @property {boolean} isPass
 * @property {number} [drop]
 * @property {number} [becomes]
 * @property {string[][]} legs
 * @property {string[][]} routes Other ways to the same move.
 * @property {string[]} takes
 * @property {string[]} changes
 *
 * @typedef {object} State All that is known of a position.
 * @property {string} fen
 * @property {PlacedPiece[]} pieces
 * @property {Held[]} hands
 * @property {[string, string][]} notes
 * @property {string[]} checked
 * @property {number[]} out The seats that are out of the game.
 * @property {number} player The seat that chooses or throws.
 * @property {number} army The seat whose pieces move.
 * @property {Result} [result]
 * @property {[string, number][]} odds Empty unless the dice are due.
 * @property {Choice[]} choices
 *
 * @typedef {object} Line
 * @property {number} rank
 * @property {number} depth
 * @property {number} speed
 * @property {number} [cp]
 * @property {number} [mate]
 * @property {number[]} seats
 * @property {string[]} moves
 *
 * @typedef {object} Judged A position of a review, and the move that led to it.
 * @property {number} ply
 * @property {number} depth
 * @property {number} [cp] For the first side.
 * @property {number} [mate]
 * @property {number[]} chances By seat.
 * @property {boolean} isOnly
 * @property {string} [fault]
 * @property {string[]} better
 * @property {string} [text]
 */

/**
 * Cuts words into runs, each after its keyword.
 * @param {string[]} words
 * @param {string} keywords
 */
function runs(words, keywords) {
  const known = keywords.split(" ");
  /** @type {[string, string[]][]} */
  const found = [];
  for (const word of words) {
    if (known.includes(word)) found.push([word, []]);
    else found.at(-1)?.[1].push(word);
  }
  return found;
}

/**
 * @param {string[]} words
 * @param {string} keywords
 */
function fields(words, keywords) {
  return Object.fromEntries(runs(words, keywords));
}

/** @param {string} text */
function point(text) {
  const [x, y] = text.split(",").map(Number);
  return { x, y };
}

/** @param {Game} game @param {string} letter */
const seatOf = (game, letter) => game.seats.findIndex((seat) => seat.letter === letter);
/** @param {Game} game @param {string} symbol */
const kindOf = (game, symbol) => game.kinds.findIndex((kind) => kind.symbol === symbol);

/** @param {string[]} lines */
export function readGame(lines) {
  /** @type {Game} */
  const game = {
    ...{ name: "", title: "", summary: "", isSolved: false, start: "", cells: new Map() },
    ...{ seats: [], armies: [], kinds: [], held: [], zones: [], rules: [], setups: [] },
  };
  for (const line of lines) {
    const [keyword, first, ...rest] = line.split(" ");
    const text = line.slice(keyword.length + 1);
    const name = () => rest.slice(rest.indexOf("name") + 1).join(" ");
    if (keyword === "game") [game.name, game.summary] = [first, rest.join(" ")];
    else if (keyword === "title") game.title = text;
    else if (keyword === "solved") game.isSolved = true;
    else if (keyword === "start") game.start = text;
    else if (keyword === "rules") game.rules.push(text);
    else if (keyword === "kind") game.kinds.push({ symbol: first, name: name() });
    else if (keyword === "zone")
      game.zones.push({ name: name(), cells: [first, ...rest.slice(0, rest.indexOf("name"))] });
    else if (keyword === "holds") {
      game.held.push(...rest.map((symbol) => ({ seat: seatOf(game, first), kind: kindOf(game, symbol) })));
    } else if (keyword === "setup") {
      const cut = text.lastIndexOf(" fen ");
      game.setups.push({ name: text.slice(0, cut), fen: text.slice(cut + " fen ".length) });
    } else if (keyword === "seat") {
      const { team, facing, army } = fields(rest.slice(0, rest.indexOf("name")), "team facing army");
      const host = army ? seatOf(game, army[0]) : game.seats.length;
      game.seats.push({ letter: first, name: name(), team: +team[0], facing: +facing[0], army: host });
    } else if (keyword === "cell") {
      const { shade, centre, outline } = fields(rest, "shade centre outline");
      game.cells.set(first, { name: first, shade: +shade[0], centre: point(centre[0]), outline: outline.map(point) });
    } else if (keyword === "diagram") {
      const { from, quiet = [], captures = [] } = fields(rest, "from quiet captures");
      game.kinds[kindOf(game, first)].diagram = { from: from[0], quiet, captures };
    }
  }
  game.armies = game.seats.filter((seat, index) => seat.army === index);
  return game;
}

/**
 * Reads the replies to `pieces`, `status`, `result`, `odds`, `choices` and `routes`.
 * @param {Game} game
 * @param {string[]} lines
 */
export function readState(game, lines) {
  /** @type {State} */
  const state = {
    fen: "",
    pieces: [],
    hands: [],
    notes: [],
    checked: [],
    out: [],
    player: 0,
    army: 0,
    odds: [],
    choices: [],
  };
  for (const line of lines) {
    const [keyword, ...words] = line.split(" ");
    const [first, ...rest] = words;
    if (keyword === "fen") state.fen = words.join(" ");
    else if (keyword === "check") state.checked = words;
    else if (keyword === "out") state.out = words.map((letter) => seatOf(game, letter));
    else if (keyword === "route") state.choices.find((choice) => choice.text === first)?.routes.push(rest);
    else if (keyword === "note") state.notes.push([first, rest.join(" ")]);
    else if (keyword === "choice") state.choices.push(readChoice(game, first, rest));
    else if (keyword === "player") {
      state.player = seatOf(game, first);
      state.army = game.seats[state.player].army;
    } else if (keyword === "hand") {
      state.hands.push({ seat: seatOf(game, first), kind: kindOf(game, rest[0]), count: +rest[1] });
    } else if (keyword === "piece") {
      const { inactive, number } = fields(rest.slice(2), "inactive number");
      const [seat, kind] = [seatOf(game, rest[0]), kindOf(game, rest[1])];
      state.pieces.push({ cell: first, seat, kind, isInactive: Boolean(inactive), number: number && +number[0] });
    } else if (keyword === "odds") {
      for (let index = 0; index + 1 < words.length; index += 2) state.odds.push([words[index], +words[index + 1]]);
    } else if (keyword === "status" && first === "over") {
      state.result = { scores: rest.slice(0, -1).map(Number), reason: rest[rest.length - 1], places: [], text: "" };
    } else if (keyword === "result" && state.result) {
      const [places, text] = cutText(words);
      Object.assign(state.result, { places: places.map(Number), text });
    }
  }
  return state;
}

/**
 * @param {Game} game
 * @param {string} text
 * @param {string[]} words
 * @returns {Choice}
 */
function readChoice(game, text, words) {
  // The notation may be any word, even a keyword.
  const san = words[0] === "san" ? words.splice(0, 2)[1] : text;
  const parts = runs(words, "pass drop becomes leg takes changes");
  const { pass, drop, becomes, takes = [], changes = [] } = Object.fromEntries(parts);
  const legs = parts.filter(([keyword]) => keyword === "leg").map(([, cells]) => cells);
  const kinds = { drop: drop && kindOf(game, drop[0]), becomes: becomes && kindOf(game, becomes[0]) };
  return { text, san, isPass: Boolean(pass), ...kinds, legs, routes: [], takes, changes };
}

/**
 * The words before `text`, and the text after it.
 * @param {string[]} words
 * @returns {[string[], string | undefined]}
 */
function cutText(words) {
  const cut = words.indexOf("text");
  return cut < 0 ? [words, undefined] : [words.slice(0, cut), words.slice(cut + 1).join(" ")];
}

/**
 * @param {Game} game
 * @param {string[]} lines The reply to `outcomes`.
 */
export function readOutcomes(game, lines) {
  /** @param {string} keyword */
  const those = (keyword) =>
    lines.flatMap((line) => {
      const [first, subject, ...rest] = line.split(" ");
      const { winner, plies } = fields(rest, "winner plies");
      /** @type {Outcome} */
      const outcome = { subject, winner: winner && seatOf(game, winner[0]), plies: plies && +plies[0] };
      return first === keyword ? [outcome] : [];
    });
  return { moves: those("outcome"), cells: those("reach") };
}

/**
 * @param {string} reply
 * @returns {Judged | undefined}
 */
export function readJudged(reply) {
  const [[keyword, ply, ...words], text] = cutText(reply.split(" "));
  if (keyword !== "judged") return undefined;
  const {
    depth = [0],
    cp,
    mate,
    chances = [],
    only,
    fault,
    better = [],
  } = fields(words, "depth cp mate chances only fault better");
  const score = { cp: cp && +cp[0], mate: mate && +mate[0], chances: chances.map(Number) };
  return { ply: +ply, depth: +depth[0], ...score, isOnly: Boolean(only), fault: fault?.[0], better, text };
}

/** The replies to `eval`, in pawns. @param {string[]} replies */
export function readBreakdown(replies) {
  /** @param {string} keyword */
  const rows = (keyword) =>
    replies
      .map((reply) => reply.split(" "))
      .filter(([first]) => first === keyword)
      .map(([, name, ...amounts]) => ({ name, amounts: amounts.map((it) => +it / 100) }));
  return { terms: rows("term"), pieces: rows("worth") };
}

/** @param {string} reply */
export function readPuzzle(reply) {
  return /^puzzle (mate (?<mate>\d+) )?moves (?<moves>.*?) fen (?<fen>.*)$/.exec(reply)?.groups;
}

/**
 * A resignation, a flag, a forfeit or an agreed draw, which are moves of no piece.
 * @param {string} text
 */
export function claimOf(text) {
  return /^(?<kind>resign|time|forfeit|draw):(?<seat>\w+)$/.exec(text)?.groups;
}

/**
 * @param {string} reply
 * @returns {Line | undefined}
 */
export function readLine(reply) {
  const words = reply.split(" ");
  if (words[0] !== "info" || words[1] === "string" || !words.includes("score")) return undefined;
  const found = fields(words, "depth seldepth multipv cp mate seats wdl nodes nps hashfull tbhits time pv string");
  const { multipv = [1], depth = [0], nps = [0], cp, mate, seats = [], pv = [] } = found;
  const score = { cp: cp && +cp[0], mate: mate && +mate[0], seats: seats.map(Number).filter(Number.isFinite) };
  return { rank: +multipv[0], depth: +depth[0], speed: +nps[0], ...score, moves: pv };
}

/**
 * The greatest value of each option that takes a number.
 * @param {string[]} lines
 * @returns {Record<string, number>}
 */
export function readCaps(lines) {
  const spins = lines.map((line) => /^option name (.+) type spin .* max (\d+)/.exec(line));
  return Object.fromEntries(spins.flatMap((spin) => (spin ? [[spin[1], +spin[2]]] : [])));
}

/**
 * The cells that a move's text names, for each piece that moves.
 * @param {Game} game
 * @param {string} text
 */
export function legsOf(game, text) {
  const names = text.split(",").map((part) => part.replace(/.*@/, "").match(/[a-z]+\d+/gi) ?? []);
  const legs = names.map((leg) => leg.filter((name, index) => game.cells.has(name) && name !== leg[index - 1]));
  return legs.filter((leg) => leg.length > 0);
}
