// Chess on any board, for two to seven seats.

export { Analyser } from "./analyser.js";
export { Position, games } from "./position.js";
export { readGames, recordOf, writeGame } from "./records.js";

/**
 * @typedef {import("./analyser.js").Analysis} Analysis
 * @typedef {import("./analyser.js").Line} Line
 * @typedef {import("./analyser.js").SearchOptions} SearchOptions
 * @typedef {import("./data.js").AnyboardError} AnyboardError
 * @typedef {import("./data.js").Cell} Cell
 * @typedef {import("./data.js").Game} Game
 * @typedef {import("./data.js").MoveParts} MoveParts
 * @typedef {import("./data.js").Outcome} Outcome
 * @typedef {import("./data.js").Piece} Piece
 * @typedef {import("./data.js").State} State
 * @typedef {import("./records.js").GameRecord} GameRecord
 * @typedef {import("./records.js").RecordPart} RecordPart
 */
