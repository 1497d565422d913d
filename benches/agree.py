"""Plays seeded random games, and compares every position with pyffish's and, in shogi, cshogi's.

usage: agree.py ANYBOARD [GAME ...] [--games N] [--ini FILE] [--fairy FAIRY_STOCKFISH]
Compared are the legal moves, the position text, the notation of each move played, and the result.
The games are all that both have. With --ini, they are all the sections of a variants.ini that anyboard
loads: see random_ini.py too.
With --fairy, that program gives the moves and the position text, some twenty times sooner than pyffish.
"""

import argparse
import random
import re
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import cshogi  # type: ignore[import-untyped]
import pyffish
from uci_engine import Engine, run

NOTATIONS = {
    "xiangqi": pyffish.NOTATION_XIANGQI_WXF,
    "shogi": pyffish.NOTATION_SHOGI_HODGES_NUMBER,
    "minishogi": pyffish.NOTATION_SHOGI_HODGES_NUMBER,
}


class DisagreementError(Exception):
    """The two programs differ."""


def expect(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise DisagreementError(f"{what}: we have {ours}, and the peer {theirs}")


def usi(move: str) -> str:
    def cell(name: str) -> str:
        return f"{9 - 'abcdefghi'.index(name[0])}{'ihgfedcba'[int(name[1]) - 1]}"

    return f"{move[0]}*{cell(move[2:])}" if "@" in move else cell(move) + cell(move[2:]) + move[4:]


def is_mate_by_pawn_drop(game: str, fen: str, move: str) -> bool:
    """Fairy-Stockfish lists such a drop, and then scores it as a loss."""
    if "@" not in move or pyffish.legal_moves(game, fen, [move]):
        return False
    return bool(pyffish.game_result(game, fen, [move]) > 0)


def compare_text(ours: list[str], theirs: list[str]) -> None:
    """Only the peer names a passed cell on which nothing can take; the moves show what can."""
    if theirs[3][0].isalpha() and (
        ours[3] == "-" or any(it in theirs[3] for it in re.findall(r"\D\d+", ours[3]))
    ):
        theirs[3] = ours[3]
    # We add words for a pass or a run of checks.
    expect("the position", ours[: len(theirs)], theirs)


def compare_result(game: str, start: str, moves: list[str], status: list[str]) -> None:
    reason = status[-1]
    if reason in ("insufficient-material", "declaration"):
        return
    is_claimed, value = pyffish.is_optional_game_end(game, start, moves)
    if not pyffish.legal_moves(game, start, moves):
        value = pyffish.game_result(game, start, moves)
    elif reason in ("checkmate", "stalemate"):
        return  # The peer's only moves are mates by a pawn's drop.
    elif not is_claimed:
        expect("the end", reason, "bare-king")
        value = 0
    scores = [float(word) for word in status if word.replace(".", "").isdigit()]
    first_to_move = 0 if " w " in start else 1
    expect(f"the score by {reason}", scores[(first_to_move + len(moves)) % 2], (value > 0) + (value == 0) / 2)


def look(engine: Engine, moves: list[str]) -> tuple[list[str], list[str], list[str]]:
    """Our legal moves, the fields of our position text, and the words of our status."""
    lines = engine.ask(f"position startpos moves {' '.join(moves)}\nlegal\npieces\nstatus", "status")
    legal, fen = (
        next(line for line in lines if line.startswith(word)).split()[1:] for word in ("legal", "fen ")
    )
    return legal, fen, lines[-1].split()


def peers_view(fairy: Engine | None, game: str, fen: str, moves: list[str]) -> tuple[set[str], str]:
    """The peer's legal moves and position text."""
    if fairy is None:
        return set(pyffish.legal_moves(game, fen, moves)), pyffish.get_fen(game, fen, moves)
    lines = fairy.ask(f"position fen {fen} moves {' '.join(moves)}\nd\ngo perft 1", "Nodes searched")
    return {line[:-3] for line in lines[:-1] if line.endswith(": 1")}, next(
        line[5:] for line in lines if line.startswith("Fen: ")
    )


def play(
    engine: Engine, fairy: Engine | None, game: str, rng: random.Random, plies: int, *, is_built_in: bool
) -> int:
    """Returns how many positions agreed."""
    moves: list[str] = []
    fens = [pyffish.get_fen(game, pyffish.start_fen(game), [])]
    board = cshogi.Board() if game == "shogi" and is_built_in else None
    try:
        # The peer takes a counter for another in a start that lacks a field.
        _, start, _ = look(engine, [])
        expect("the start", start[:-2], fens[0].split()[:-2])
        fens[0] = " ".join(start)
        seen = set()
        while len(moves) < plies:
            listed, fields, status = look(engine, moves)
            ours = set(listed)
            expect("the number of texts", len(ours), len(listed))
            recent = moves[-2:]
            theirs, fen = peers_view(fairy, game, fens[len(moves) - len(recent)], recent)
            fens[len(moves) :] = [fen]
            extra = {move for move in theirs - ours if not is_mate_by_pawn_drop(game, fens[-1], move)}
            expect("moves that the other lacks", sorted(ours - theirs), sorted(extra))
            if board is not None:
                listed = [cshogi.move_to_usi(move) for move in board.legal_moves]
                expect("the moves, beside cshogi", {usi(move) for move in ours}, set(listed))
            compare_text(fields, fens[-1].split())
            if status[1] == "over":
                compare_result(game, fens[0], moves, status)
                break
            # The peer replays the whole game to tell, so it is asked at a repetition and now and then.
            if (fields[0], fields[1]) in seen or len(moves) % (64 if fairy else 8) == 7:
                is_claimed, _ = pyffish.is_optional_game_end(game, fens[0], moves)
                expect("the end", "none", "a claim" if is_claimed else "none")
            seen.add((fields[0], fields[1]))
            # Passes would end games early.
            choices = sorted(
                move for move in ours if move[: len(move) // 2] * 2 != move or rng.random() < 0.2
            )
            move = rng.choice(choices or sorted(ours))
            if game in NOTATIONS and is_built_in and not fairy:
                san = engine.ask(f"san {move}", "san")[-1].split()[1]
                expect(
                    f"the name of {move}", san, pyffish.get_san(game, fens[-1], move, False, NOTATIONS[game])
                )
            moves.append(move)
            if board is not None:
                board.push_usi(usi(move))
    except DisagreementError as error:
        raise DisagreementError(f"{game} at {fens[-1]} after {moves[-2:]}: {error}") from None
    return len(moves) + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anyboard")
    parser.add_argument("names", nargs="*", metavar="game")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--plies", type=int, default=300)
    parser.add_argument("--ini", type=Path, help="compare the variants of this file that anyboard loads")
    parser.add_argument("--fairy", help="Fairy-Stockfish, built with large boards")
    arguments = parser.parse_intermixed_args()
    failed = 0
    with (
        run(arguments.anyboard) as engine,
        run(arguments.fairy) if arguments.fairy else nullcontext() as fairy,
    ):
        names = arguments.names or sorted(set(engine.games()) & set(pyffish.variants()))
        if arguments.ini:
            pyffish.load_variant_config(arguments.ini.read_text())
            for program in filter(None, (engine, fairy)):
                program.set_option("VariantPath", arguments.ini)
            command = [arguments.anyboard, "check", arguments.ini]
            checked = subprocess.run(command, capture_output=True, text=True, check=False).stdout
            names = arguments.names or re.findall(r"^(\S+): ok", checked, re.MULTILINE)
        for name in names:
            for program in filter(None, (engine, fairy)):
                program.set_option("UCI_Variant", name)
            rngs = [random.Random(seed) for seed in range(arguments.games)]
            try:
                positions = sum(
                    play(engine, fairy, name, rng, arguments.plies, is_built_in=not arguments.ini)
                    for rng in rngs
                )
                print(f"{name}: {positions} positions of {arguments.games} games agree", flush=True)
            except (DisagreementError, RuntimeError) as error:
                print(error, flush=True)
                failed += 1
    print(f"{len(names) - failed} of {len(names)} agree")
    sys.exit(failed > 0 or not names)


if __name__ == "__main__":
    main()
