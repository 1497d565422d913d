// The numeric annotation glyphs of PGN, as signs or in words.

/** What a review may call a move, the mildest first. */
export const FAULTS = [
  { glyph: 6, name: "inaccuracy", plural: "inaccuracies" },
  { glyph: 2, name: "mistake", plural: "mistakes" },
  { glyph: 4, name: "blunder", plural: "blunders" },
];

/** @param {{ review?: import("./tree.js").Finding }} node */
export const faultOf = ({ review }) => FAULTS.find((fault) => fault.name === review?.fault);

const GOOD_MOVE = 1;

/** The mark that a review has given a move. @param {{ review?: import("./tree.js").Finding }} node */
export const markOf = (node) => faultOf(node)?.glyph ?? (node.review?.isOnly ? GOOD_MOVE : undefined);

/** Whether a glyph judges a move, and not a position. @param {number} glyph */
export const isMark = (glyph) => glyph >= 1 && glyph <= 6;

/** @type {Record<number, string>} */
export const SIGNS = {
  ...{ 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 8: "□", 10: "=", 11: "=", 12: "=", 13: "∞" },
  ...{ 14: "+=", 15: "=+", 16: "±", 17: "∓", 18: "+−", 19: "−+", 20: "+−", 21: "−+", 146: "N" },
};

/** @param {string} what */
const degrees = (what) => ["a slight", "a moderate", "a decisive"].map((degree) => `has ${degree} ${what} advantage`);
/** @param {string} what */
const placed = (what) => ["very poor", "poor", "good", "very good"].map((how) => `has ${how} ${what}`);
/** @param {string} what */
const either = (what) => ["poor", "good"].map((how) => `has ${how} ${what}`);

/** From 22 on, each is said first of White and then of Black. */
const OF_A_SIDE = [
  "is in zugzwang",
  ...degrees("space"),
  ...degrees("development"),
  ...["has the initiative", "has a lasting initiative", "has the attack"],
  ...["too little", "enough", "more than enough"].map((how) => `has ${how} compensation`),
  ...["centre", "kingside", "queenside"].flatMap((part) => degrees(`${part} control`)),
  ...["has a vulnerable first rank", "has a well protected first rank"],
  ...["poorly protected", "well protected", "poorly placed", "well placed"].map((how) => `has a ${how} king`),
  ...["very weak", "weak", "strong", "very strong"].map((how) => `has a ${how} pawn structure`),
  ...["knight", "bishop", "rook", "queen"].flatMap((piece) => either(`${piece} placement`)),
  ...either("piece coordination"),
  ...["opening", "middlegame", "ending"].flatMap((phase) => placed(`play in the ${phase}`)),
  ...["slight", "moderate", "decisive"].map((how) => `has ${how} counterplay`),
  ...["is in time trouble", "is in severe time trouble"],
];
const FIRST_OF_A_SIDE = 22;

/** @type {Record<number, string>} */
const OTHERS = {
  ...{ 0: "", 9: "the worst move", 140: "with the idea", 141: "aimed against", 142: "better is", 143: "worse is" },
  ...{ 144: "equivalent is", 145: "editorial comment" },
};

/**
 * A glyph that has no sign, in words.
 * @param {number} glyph
 * @param {{ name: string }[]} seats
 */
export function glyphWords(glyph, seats) {
  const words = OF_A_SIDE[Math.floor((glyph - FIRST_OF_A_SIDE) / 2)];
  return words ? `${seats[glyph % 2].name} ${words}` : (OTHERS[glyph] ?? `annotation ${glyph}`);
}
