"""Has real clients play whole games with the engine: python-chess and XBoard over XBoard's protocol, and
cshogi over USI. Each client referees by its own rules, and any objection makes the exit code 1.

Searches are limited by depth, nodes or level, so that a busy machine changes nothing.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import chess.engine
import cshogi  # type: ignore[import-untyped]
import cshogi.usi  # type: ignore[import-untyped]

import chess
import chess.variant

XBOARD_GAMES = [
    *["normal", "fischerandom", "xiangqi", "shogi", "minishogi", "janggi", "shatranj", "shatar"],
    *["makruk", "capablanca", "grand", "crazyhouse"],
]
# XBoard 4.9 can draw these, but cannot be told their rules.
UNREFEREED = ["janggi"]
# What XBoard writes when it, and not the rules, has ended a game.
OBJECTION = re.compile(r"forfeit|false|illegal|invalid|exit|crash|unfinished|on time", re.IGNORECASE)
MOST_PLIES = 400
LONGEST_KNOWN_MATE = 5


def require(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(complaint)


def with_python_chess(options: argparse.Namespace) -> None:
    """The client raises an error on an illegal move, or on an error from the engine."""
    limits = [
        chess.engine.Limit(depth=3, white_clock=30, black_clock=30, white_inc=0.5, black_inc=0.5),
        chess.engine.Limit(depth=4, white_clock=30, black_clock=30, remaining_moves=7),
        chess.engine.Limit(nodes=500),
    ]
    start = chess.engine.SimpleEngine.popen_xboard
    with start(options.anyboard, timeout=120) as white, start(options.anyboard, timeout=120) as black:
        black.configure({"Skill_Level": 10, "memory": 4, "cores": 2})
        for game in range(options.games):
            boards = [chess.Board(), chess.Board.from_chess960_pos(game), chess.variant.CrazyhouseBoard()]
            for board, limit in zip(boards, limits, strict=True):
                while not board.is_game_over() and not board.is_repetition() and not board.is_fifty_moves():
                    engine = white if board.turn == chess.WHITE else black
                    # Given the moves, python-chess 2.0 adds captured pieces to the first position's hands.
                    given = board.copy(stack=not isinstance(board, chess.variant.CrazyhouseBoard))
                    played = engine.play(given, limit, game=game, info=chess.engine.INFO_ALL, ponder=True)
                    assert played.move is not None, f"no move in {board.fen()}"
                    board.push(played.move)
                name = "chess960" if board.chess960 else board.uci_variant
                print(f"python-chess: {name}: {board.result(claim_draw=True)} in {board.ply()} plies")
        board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1")
        score = white.analyse(board, chess.engine.Limit(depth=3))["score"]
        require(score.white() == chess.engine.Mate(1), f"analysis gave {score} for a mate in one")


def check_mate_search(engine: cshogi.usi.Engine, board: cshogi.Board) -> str:
    """Compares `go mate` with cshogi's own search for short mates, and says what kind of answer it gave."""
    sfen = board.sfen()
    engine.position(sfen=f"sfen {sfen}")
    answer: str = engine.go_mate(200)
    lengths = range(3, LONGEST_KNOWN_MATE + 1, 2)
    known = 1 if board.mate_move_in_1ply() else next((n for n in lengths if board.mate_move(n)), None)
    if known and answer == "timeout":
        answer = engine.go_mate(60_000)
    if answer in ("nomate", "timeout"):
        require(not known, f"{answer} for a mate in {known}: {sfen}")
        return answer
    line, end = answer.split(), cshogi.Board(sfen)
    for ply, text in enumerate(line):
        require(text in map(cshogi.move_to_usi, end.legal_moves), f"{text} of {answer} is illegal: {sfen}")
        end.push_usi(text)
        require(ply % 2 == 1 or end.is_check(), f"{text} of {answer} gives no check: {sfen}")
    require(end.is_game_over() and len(line) % 2 == 1, f"{answer} is no mate: {sfen}")
    require(not known or len(line) <= known, f"{answer} is longer than {known} plies: {sfen}")
    return f"mate in {len(line)}"


def with_cshogi(options: argparse.Namespace) -> None:
    engines = [cshogi.usi.Engine(options.anyboard) for _ in range(2)]
    answers: Counter[str] = Counter()
    for game in range(options.games):
        for seat, engine in enumerate(engines):
            engine.setoption("USI_Hash", 16)
            engine.setoption("Skill_Level", 12 if seat == game % 2 else 8)
            engine.setoption("Skill_Seed", game + 1)
            engine.isready()
            engine.usinewgame()
        board, moves, move = cshogi.Board(), list[str](), ""
        while len(moves) < MOST_PLIES:
            engine = engines[board.turn]
            if not board.is_check():
                answers[check_mate_search(engine, board)] += 1
            engine.position(moves)
            move, _ = engine.go(btime=0, wtime=0, byoyomi=5000)
            if move in ("resign", "win"):
                is_right = board.is_game_over() if move == "resign" else board.is_nyugyoku()
                require(is_right, f"{move} in {board.sfen()}")
                break
            require(move in map(cshogi.move_to_usi, board.legal_moves), f"{move} is illegal: {board.sfen()}")
            board.push_usi(move)
            moves.append(move)
        for seat, engine in enumerate(engines):
            engine.gameover("win" if (seat == board.turn) == (move == "win") else "lose")
        print(f"cshogi: {move} after {len(moves)} plies")
    print("cshogi: answers to go mate:", dict(sorted(answers.items())))
    for engine in engines:
        engine.quit()


def with_xboard(options: argparse.Namespace) -> None:
    """XBoard tests the legality of each move and the truth of each claim."""
    for variant in options.variants:
        with tempfile.TemporaryDirectory() as folder:
            record = Path(folder, "games.pgn")
            arguments = [
                *["-fcp", options.anyboard, "-scp", options.opponent or options.anyboard],
                *["-variant", variant, "-matchGames", str(options.games), "-matchPause", "1"],
                *["-tc", "10", "-inc", "1", "-depth", "4", "-xponder", "-firstOptions", "Skill_Level=9"],
                *["-testLegality", str(variant not in UNREFEREED).lower()],
                *["-testClaims", "true", "-adjudicateDrawMoves", str(MOST_PLIES)],
                *["-saveGameFile", str(record), "-saveSettingsOnExit", "false", "-popupExitMessage", "false"],
                *["-noGUI", "-animateMoving", "false", "-soundMove", "", "-size", "tiny"],
            ]
            command = ["xvfb-run", "--auto-servernum", "timeout", "300", "xboard", *arguments]
            run = subprocess.run(command, env=os.environ | {"HOME": folder}, capture_output=True, check=False)
            require(record.exists(), f"XBoard played no {variant}: {run.stderr.decode()}")
            endings = re.findall(r"\{([^{}]*)\}\s+(1-0|0-1|1/2-1/2|\*)", record.read_text())
            print(f"XBoard: {variant}:", ", ".join(f"{result} {why}" for why, result in endings), flush=True)
            is_clean = not any(result == "*" or OBJECTION.search(why) for why, result in endings)
            require(is_clean and len(endings) == options.games, record.read_text())


def main() -> None:
    clients = {"python-chess": with_python_chess, "cshogi": with_cshogi, "xboard": with_xboard}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anyboard", type=os.path.abspath, help="the path of the engine")
    parser.add_argument("--clients", nargs="+", choices=clients, default=list(clients))
    parser.add_argument("--games", type=int, default=2, help="of each kind")
    parser.add_argument("--variants", nargs="+", default=XBOARD_GAMES, help="for XBoard, by its names")
    parser.add_argument("--opponent", help="the path of another engine, for XBoard")
    options = parser.parse_args()
    for client in options.clients:
        clients[client](options)


if __name__ == "__main__":
    main()
