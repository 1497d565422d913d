"""Compares the variants of lichess with python-chess's boards, in random games and in the engine's own.

usage: lichess.py ANYBOARD [GAME ...] [--games N] [--played N]
Compared are the legal moves, the position text, the notation of each move played, and the result.
"""

import argparse
import random
import sys

import chess.engine
from agree import DisagreementError, expect, look
from uci_engine import Engine, run

import chess
import chess.variant

GAMES = ["3check", "kingofthehill", "atomic", "antichess", "horde", "racingkings", "crazyhouse"]
SCORES = {chess.WHITE: 1.0, None: 0.5, chess.BLACK: 0.0}


def outcome(board: chess.Board) -> chess.Outcome | None:
    """A game ends once a draw can be claimed on the position itself."""
    is_claimed = board.is_repetition(3) or board.is_fifty_moves()
    return board.outcome(claim_draw=is_claimed)


def compare(engine: Engine, board: chess.Board) -> bool:
    """Says whether the game goes on."""
    _, ours, status = look(engine, [move.uci() for move in board.move_stack])
    theirs, fields = outcome(board), board.fen().split()
    if "[" in fields[0]:
        # The two differ in the order of a hand, and in whether a drop restarts the quiet count.
        for text in (ours, fields):
            text[0], text[4] = "".join(sorted(text[0].split("[")[1])) + text[0].split("[")[0], ""
    if board.is_variant_end():
        fields[3] = ours[3]  # The peer names no passed cell once the game is over.
    expect("the position", ours, fields)
    if status[1] == "over":
        score = next(float(word) for word in status if word[0].isdigit())
        expect(f"the score by {status[-1]}", score, theirs and SCORES[theirs.winner])
        return False
    # The manual says which dead positions we play on in.
    is_dead = theirs is not None and theirs.termination == chess.Termination.INSUFFICIENT_MATERIAL
    expect("the end", None, None if is_dead else theirs)
    expect(
        "the moves",
        sorted(engine.ask("legal", "legal")[-1].split()[1:]),
        sorted(move.uci() for move in board.legal_moves),
    )
    return not is_dead


def walk(engine: Engine, board: chess.Board, rng: random.Random) -> None:
    while compare(engine, board) and board.ply() < 300:
        move = rng.choice(sorted(board.legal_moves, key=str))
        san = engine.ask(f"san {move}", "san")[-1].split()[1]
        # Only python-chess marks any win as a mate, and leaves out the letter of a dropped pawn.
        expect(f"the name of {move}", san.rstrip("+#").removeprefix("P"), board.san(move).rstrip("+#"))
        board.push(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anyboard")
    parser.add_argument("names", nargs="*", metavar="game")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--played", type=int, default=2)
    arguments = parser.parse_args()
    failed = 0
    with run(arguments.anyboard) as engine, chess.engine.SimpleEngine.popen_uci(arguments.anyboard) as player:
        for name in arguments.names or GAMES:
            engine.set_option("UCI_Variant", name)
            board = chess.variant.find_variant(name)()
            try:
                for seed in range(arguments.games):
                    board.reset()
                    walk(engine, board, random.Random(seed))
                for game in range(arguments.played):
                    board.reset()
                    while compare(engine, board):
                        board.push(
                            player.play(board, chess.engine.Limit(nodes=1000 + game), game=game).move
                            or chess.Move.null()
                        )
                print(
                    f"{name}: {arguments.games} random games and {arguments.played} of the engine's agree",
                    flush=True,
                )
            except DisagreementError as error:
                print(f"{name} at {board.fen()}: {error}", flush=True)
                failed += 1
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
