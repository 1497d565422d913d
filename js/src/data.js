// The plain data that the package hands out. Seats go by their letters, kinds by their symbols, cells by their names.

/**
 * @typedef {Error & { code: "unknown-game" | "definition" | "fen" | "move" | "record" | "net" | "argument" | "limit" | "resources" }} AnyboardError
 *
 * @typedef {object} Cell
 * @property {string} name
 * @property {number} file The letter of its name, counted from 0.
 * @property {number} rank The number in its name.
 * @property {number} level
 * @property {number} shade 0 is the darkest.
 * @property {[number, number]} centre
 * @property {[number, number][]} outline
 * @property {{ edge: string[], corner: string[], knight: string[] }} links Its neighbours.
 *
 * @typedef {object} Game What stays the same throughout a game.
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {string} rules
 * @property {string} start
 * @property {Record<string, string>} setups Other starts, by name.
 * @property {{ letter: string, name: string, facing: number, team: number }[]} seats In the order of play.
 * @property {number} armies How many of the seats, from the first, own pieces.
 * @property {{ symbol: string, name: string }[]} kinds
 * @property {Cell[]} cells
 * @property {Record<string, string[]>} zones As the first seat sees them.
 *
 * @typedef {object} Piece
 * @property {string} cell
 * @property {string} seat
 * @property {string} kind
 * @property {boolean} active False if its army is frozen or dead.
 * @property {number | null} number The number that it bears, in rithmomachia.
 *
 * @typedef {object} Outcome
 * @property {number[]} scores One for each seat, in the order of play.
 * @property {number[]} places From 1.
 * @property {string} reason One word, such as `checkmate`.
 * @property {string} result As in a record's tag.
 * @property {string} text
 *
 * @typedef {object} State
 * @property {string} game
 * @property {string} fen
 * @property {"turn" | "chance" | "over"} status
 * @property {string} turn
 * @property {Piece[]} pieces Those of a stack come from the bottom up.
 * @property {{ seat: string, kind: string, count: number }[]} hands
 * @property {string[]} checked The cells of the kings that are in check.
 * @property {string[]} out The seats that will get no more turns.
 * @property {Record<string, string>} notes Such as the dice or the points.
 * @property {Outcome | null} outcome
 *
 * @typedef {object} MoveParts What a move does on the board.
 * @property {string} move
 * @property {string} san
 * @property {string[][]} legs For each piece that is moved, the cell where it starts and each that it lands on.
 * @property {boolean} passes
 * @property {string | null} drop
 * @property {string | null} promotion
 * @property {string[]} captures
 * @property {string[]} changes Every cell that looks different afterwards.
 */

export {};
