"""Prints a variants.ini of seeded random sections, which mix the keys and parents that anyboard reads.

usage: random_ini.py COUNT [SEED] > FILE; then agree.py ANYBOARD --ini FILE
"""

import random
import sys

# Each parent's files, ranks and pieces besides the king.
PARENTS = {
    **dict.fromkeys(
        ("chess", "fischerandom", "3check", "kingofthehill", "crazyhouse", "loop"), (8, 8, "pnbrq")
    ),
    "": (8, 8, ""),
    "fairy": (8, 8, "pnbrqsfacm"),
    "capahouse": (10, 8, "pnbrqac"),
    "grand": (10, 10, "pnbrqac"),
    "shatranj": (8, 8, "pnbrq"),
    "shatar": (8, 8, "pnbrj"),
    "makruk": (8, 8, "pnsrm"),
    "minishogi": (5, 5, "psgbr"),
    "shogi": (9, 9, "psgbrln"),
    "minixiangqi": (7, 7, "rncp"),
    "xiangqi": (9, 10, "rncpab"),
    "janggi": (9, 10, "rncpab"),
}
PIECES = (
    "pawn knight bishop rook queen fers alfil fersAlfil silver aiwok bers archbishop chancellor amazon "
    "knibis biskni kniroo rookni shogiPawn lance shogiKnight gold dragonHorse clobber breakthrough "
    "immobile cannon janggiCannon soldier horse elephant janggiElephant banner wazir commoner centaur"
)
DIRECTIONS = "f b l r v s fh bh lh rh hr hl fs fr fl rf bs br lv rv ff vs fb rl frbl"
LEAPS = "W F D N A H C Z G K R B Q R2 B3 W2 NN N2 nN nD nA nZ pR pB gR gQ pR3 pW"
PAWNS = "fmWfceFifmnD mWfceFifmnD fsmWfcF fmFfceWifmnA fmWfcFifmW3 KifmnD mfWcfFfhmnN fmW2fcF fmWfceKifmN"
FLAGS = (
    "mandatoryPawnPromotion mandatoryPiecePromotion immobilityIllegal doubleStep castling chess960 dropLoop "
    "firstRankPawnDrops promotionZonePawnDrops shogiPawnDropMateIllegal nFoldValueAbsolute flyingGeneral "
    "perpetualCheckIllegal pass checkCounting shatarMateRule"
)


class Section:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.parent = rng.choice(list(PARENTS))
        self.files, self.ranks, self.letters = PARENTS[self.parent]
        self.keys: dict[str, object] = {} if self.parent else {"king": "k", "pawn": "p", "rook": "r"}
        self.letters = self.letters or "pr"

    def maybe(self, chance: float, key: str, value: object) -> None:
        if self.rng.random() < chance:
            self.keys[key] = value

    def word(self, words: str) -> str:
        return self.rng.choice(words.split())

    def some(self, most: int) -> str:
        return "".join(self.rng.sample(self.letters, self.rng.randint(1, min(most, len(self.letters)))))

    def betza(self) -> str:
        def term() -> str:
            small = self.rng.choice(["", "", "", "m", "c", "im"]) + self.word(
                DIRECTIONS
            ) * self.rng.randrange(2)
            return small + self.word(LEAPS)

        return "".join(term() for _ in range(self.rng.randint(1, 3)))

    def rows(self, chance: float, key: str, first: int, last: int) -> None:
        """The same ranks for each colour, counted from its own side."""
        if self.rng.random() < chance:
            rows = range(max(first, 1), last + 1)
            self.keys[key.format("White")] = " ".join(f"*{row}" for row in rows)
            self.keys[key.format("Black")] = " ".join(f"*{self.ranks + 1 - row}" for row in rows)

    def add_pieces(self) -> None:
        for number, letter in enumerate(self.rng.sample("xyzuprn", self.rng.randrange(4)), 1):
            key = self.word(PIECES)
            if self.rng.random() < 0.5 and key not in self.keys:
                self.keys[key] = letter
            else:
                key = f"customPiece{number}"
                self.keys[key] = f"{letter}:{self.word(PAWNS) if letter in 'pu' else self.betza()}"
            self.letters += letter * (letter not in self.letters)
            self.rows(0.1, "mobilityRegion{}" + key[0].upper() + key[1:], 1, self.ranks - 2)
        self.maybe(0.1, "king", "k:" + self.word("W F KN WD R2 K"))

    def add_rules(self) -> None:
        rng = self.rng
        for key in FLAGS.split():
            self.maybe(0.12, key, self.word("true true false FALSE"))
        if rng.random() < 0.25:
            self.keys |= {"pieceDrops": "true", "capturesToHand": "true"}
        for key in ("pawnTypes", "promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"):
            self.maybe(0.12, key, self.some(2))
        self.maybe(0.4, "promotionPieceTypes", self.some(3).replace("p", "") or "-")
        targets = self.letters.replace("p", "")
        self.maybe(0.4, "promotedPieceType", " ".join(f"{it}:{rng.choice(targets)}" for it in self.some(3)))
        self.maybe(0.3, "promotionLimit", " ".join(f"{it}:{rng.randrange(3)}" for it in self.some(3)))
        self.maybe(0.1, "dropNoDoubled", self.some(1))
        self.rows(0.6, "promotionRegion{}", self.ranks - rng.randrange(4), self.ranks - (rng.random() < 0.1))
        self.rows(0.3, "doubleStepRegion{}", rng.randint(1, 2), rng.randint(2, 4))
        self.rows(0.15, "dropRegion{}", 1, self.ranks - 2)
        self.rows(0.1, "flagRegion{}", self.ranks, self.ranks)
        self.maybe(0.3, "flagPiece", self.some(1))
        for key in ("stalemateValue", "checkmateValue", "nFoldValue"):
            self.maybe(0.15, key, self.word("win loss draw"))
        self.maybe(0.3, "nMoveRule", rng.randrange(12))
        self.maybe(0.3, "nFoldRule", self.word("0 2 2 4"))
        self.maybe(0.1, "soldierPromotionRank", rng.randint(1, 5))
        self.maybe(0.05, "materialCounting", "janggi")
        self.maybe(0.15, "castlingKingsideFile", rng.randint(self.files // 2 + 1, self.files))
        self.maybe(0.15, "castlingQueensideFile", rng.randint(1, self.files // 2))

    def add_start(self) -> None:
        """A thin army, so that games come to promotions, castlings and ends."""
        rng = self.rng
        back, front = (
            [rng.choice(letters) if rng.random() < share else "1" for _ in range(self.files)]
            for letters, share in ((self.letters.replace("p", ""), 0.3), (self.letters + "ppp", 0.6))
        )
        back[0] = back[-1] = "r"
        back[self.files // 2 - rng.randrange(2)] = "k"
        front[self.files // 2] = front[self.files // 2 - 1] = "p"
        rows = ["".join(row) for row in (back, front)]
        board = "/".join(
            [*rows, *["1" * self.files] * (self.ranks - 4), *(row.upper() for row in rows[::-1])]
        )
        for gap in range(self.files, 1, -1):
            board = board.replace("1" * gap, f"<{gap}>")
        counts = self.keys.get("checkCounting", "true" * (self.parent == "3check")) == "true"
        checks = self.word("3+3 2+4") + " " if counts else ""
        self.keys["startFen"] = board.replace("<", "").replace(">", "") + f" w KQkq - {checks}0 1"


def main() -> None:
    count, seed = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    for number in range(seed, seed + count):
        section = Section(random.Random(number))
        section.add_pieces()
        section.add_rules()
        if not section.parent or section.rng.random() < 0.8:
            section.add_start()
        print(f"[random{number}{':' * bool(section.parent)}{section.parent}]")
        print("".join(f"{key} = {value}\n" for key, value in section.keys.items()))


if __name__ == "__main__":
    main()
