"""Compares anyboard.pyffish with pyffish, function by function, along seeded random games."""

import argparse
import collections
import random
import sys
from collections.abc import Iterator

import anyboard.pyffish
import pyffish

Call = tuple[str, tuple[object, ...]]


def calls(variant: str, plies: int, rng: random.Random) -> Iterator[Call]:
    start, moves = pyffish.start_fen(variant), list[str]()
    for name in ("start_fen", "two_boards", "captures_to_hand"):
        yield name, (variant,)
    for _ in range(plies):
        place = (variant, start, list(moves))
        for name in (
            "legal_moves",
            "get_fen",
            "gives_check",
            "is_immediate_game_end",
            "is_optional_game_end",
        ):
            yield name, place
        legal, fen = sorted(pyffish.legal_moves(*place)), pyffish.get_fen(*place)
        if not legal:
            yield "game_result", place
            return
        moves.append(rng.choice(legal))
        yield "get_fen", (*place, False, False, True)
        yield "validate_fen", (fen, variant)
        yield "is_capture", (*place, moves[-1])
        yield "get_san", (variant, fen, moves[-1])
        yield "get_san", (variant, fen, moves[-1], False, pyffish.NOTATION_LAN)


def answer(module: object, name: str, arguments: tuple[object, ...]) -> object:
    try:
        result = getattr(module, name)(*arguments)
    except ValueError as error:
        return str(error)
    if name.endswith("game_end") and not result[0]:
        # pyffish leaves the value unset.
        return False
    return sorted(result) if name == "legal_moves" else result


def is_listed(name: str, arguments: tuple[object, ...], theirs: object, ours: object) -> bool:
    """Whether docs/guide/python.md has this difference."""
    if name == "start_fen":
        return bool(pyffish.get_fen(str(arguments[0]), str(theirs), []) == ours)
    fields = str(theirs).split()
    return name == "get_fen" and [*fields[:3], "-", *fields[4:]] == str(ours).split()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=pyffish.variants())
    parser.add_argument("--plies", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    total, differences = 0, collections.Counter[tuple[str, str]]()
    for variant in arguments.variants:
        for name, given in calls(variant, arguments.plies, random.Random(arguments.seed)):
            theirs, ours = (answer(module, name, given) for module in (pyffish, anyboard.pyffish))
            total += 1
            if theirs != ours and not is_listed(name, given, theirs, ours):
                differences[variant, name] += 1
                if differences[variant, name] == 1:
                    print(f"{name}{given!s:.200}: theirs {theirs!s:.120}, ours {ours!s:.120}")
    games = len({variant for variant, _ in differences})
    print(
        f"{differences.total()} of {total} answers differ, in {games} of {len(arguments.variants)} variants"
    )
    sys.exit(bool(differences))


if __name__ == "__main__":
    main()
