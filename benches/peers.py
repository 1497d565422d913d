"""Prints the table of speeds in the manual, from one run beside the peers. Use a quiet machine.

The two sides of a ratio are measured one straight after the other, so that a slow spell hits both alike. A
figure is the median over the rounds, with the lowest and the highest.
"""

import argparse
import platform
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import uci_engine
import variants
from rates import (
    CHESS,
    LEAST_NODES,
    PROJECT,
    Count,
    chess_counts,
    game_counts,
    perft,
    perft_rate,
    search_rate,
    spread,
)
from uci_engine import Engine

SHARED_GAMES = ("chess", "xiangqi", "shogi", "crazyhouse", "capablanca", "makruk", "janggi", "shatranj")
UNLIKE_GAMES = ("chess", "xiangqi", "shogi", "space-hex91", "4pc-teams")
OTHER_BOARDS = ("space-hex91", "space-triangle64", "space-radial61", "raumschach", "alice", "chu-shogi")
SEARCH_MILLISECONDS = 400
FIRST_MOVE_MILLISECONDS = 10
MANY_THREADS = 64
# For what is measured in dozens of games.
FEW_ROUNDS = 3
LARGE_HASH_MEGABYTES = 1024
GOOD_SHARE_OF_CHESS = 0.4
# Two captures lead to the tables of four pieces.
SYZYGY_ENDING = [Count("8/8/3k4/1p2r3/8/2P1N3/3K4/8 w - - 0 1", [], 0)]
COLUMNS = ("Perft", "Search", "Other")


class Table:
    def __init__(self, rounds: int) -> None:
        self.rounds = rounds
        self.rows: dict[str, dict[str, str]] = defaultdict(dict)

    def measure(self, row: str, column: str, figure: Callable[[], float]) -> None:
        self.rows[row][column] = spread([figure() for _ in range(self.rounds)])

    def compare(self, row: str, engines: tuple[Engine, Engine], counts: list[Count], *columns: str) -> None:
        """The first engine's rates over the second's."""
        rates: dict[str, Callable[[Engine], float]] = {
            "Perft": lambda engine: perft_rate(engine, counts),
            "Search": lambda engine: search_rate(engine, counts, SEARCH_MILLISECONDS),
        }
        for column in columns or rates:
            ratios = [rates[column](engines[0]) / rates[column](engines[1]) for _ in range(self.rounds)]
            self.rows[row][column] = spread(ratios)

    def __str__(self) -> str:
        lines = [["Measure", *COLUMNS], ["---"] * (1 + len(COLUMNS))]
        lines += [[row, *(cells.get(column, "") for column in COLUMNS)] for row, cells in self.rows.items()]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def processor() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    facts = {name.strip(): fact.strip() for name, _, fact in (line.partition(":") for line in lines)}
    if "model name" in facts:
        return f"{facts['model name']}, family {facts.get('cpu family')}, model {facts.get('model')}"
    return platform.processor() or platform.machine()


def choose(game: str, *engines: Engine) -> None:
    for engine in engines:
        engine.set_option("UCI_Variant", game)


def counts_of(game: str, *engines: Engine) -> list[Count]:
    """Sets the engines to the game. The first is ours."""
    choose(game, *engines)
    if game == "chess":
        return chess_counts(1)
    return list(game_counts(engines[0]).values())


def shared_counts(game: str, us: Engine, fairy: Engine) -> list[Count]:
    """Every fourth position of the tests' counts, from the start on."""
    choose(game, us, fairy)
    if game == "chess":
        return chess_counts(1)
    rows = [row.split("\t") for row in (PROJECT / "tests/data/peers-perft.tsv").read_text().splitlines()]
    counts = [Count(row[1], [], 3) for row in rows if row[0] == game][::4]
    for count in counts:
        while perft(us, [count])[0] < LEAST_NODES // 8:
            count.depth += 1
    return counts


def command_rate(commands: list[list[str]]) -> float:
    """For programs that end what they print with a count."""
    start = time.perf_counter()
    nodes = sum(int(subprocess.check_output(command).split()[-1]) for command in commands)
    return nodes / (time.perf_counter() - start)


def measure_chess(table: Table, us: Engine, stockfish: Engine) -> None:
    counts, row = chess_counts(), "chess, million nodes a second"
    if perft(us, counts)[0] != perft(stockfish, counts)[0]:
        raise RuntimeError("perft disagrees with Stockfish's")
    table.measure(row, "Perft", lambda: perft_rate(us, counts) / 1e6)
    table.measure(row, "Search", lambda: search_rate(us, counts, SEARCH_MILLISECONDS) / 1e6)
    table.compare("chess / Stockfish", (us, stockfish), counts, "Perft")


def measure_cozy(table: Table, path: str, cozy: str) -> None:
    def ratio(cases: list[tuple[str, int]], *flags: str) -> float:
        ours = [[path, "perft", "-d", str(depth), "--fen", fen, *flags] for fen, depth in cases]
        return command_rate(ours) / command_rate([[cozy, str(depth), fen, *flags] for fen, depth in cases])

    table.measure("chess / cozy-chess", "Perft", lambda: ratio(CHESS))
    table.measure("the same, making every move", "Perft", lambda: ratio(CHESS[2:], "--every-leaf"))


def measure_four_pchess(table: Table, us: Engine, path: str) -> None:
    us.set_option("UCI_Variant", "4pc-teams")
    start = [Count(None, [], 6)]
    table.measure(
        "`4pc-teams` / 4pchess", "Perft", lambda: perft_rate(us, start) / command_rate([[path, "6"]])
    )


def measure_instructions(table: Table, us: Engine, path: str) -> None:
    with uci_engine.run(path, cpu="no-pext") as magic, uci_engine.run(path, cpu="no-avx512") as narrow:
        for game in UNLIKE_GAMES:
            table.compare(f"`{game}` without PEXT / with it", (magic, us), counts_of(game, us, magic))
        table.compare("chess without AVX-512 / with it", (narrow, us), counts_of("chess", us), "Search")


def measure_all_shared(table: Table, us: Engine, fairy: Engine) -> None:
    ratios = [ratio for _, ratio, _ in variants.compare(us, fairy, LEAST_NODES // 16)]
    table.rows[f"each of the {len(ratios)} shared games, once / Fairy-Stockfish"]["Perft"] = spread(ratios)


def share_of_chess(game: str, us: Engine, chess: Engine) -> list[float]:
    counts = counts_of(game, us)
    return [perft_rate(us, counts) / perft_rate(chess, chess_counts(1)) for _ in range(FEW_ROUNDS)]


def measure_boards(table: Table, us: Engine, chess: Engine) -> None:
    for game in OTHER_BOARDS:
        table.rows[f"`{game}` / chess"]["Perft"] = spread(share_of_chess(game, us, chess))
    games = [game for game in us.games() if us.count_seats(game) > 2]
    shares = {game: share_of_chess(game, us, chess) for game in games}
    games.sort(key=lambda game: statistics.median(shares[game]))
    for rank, game in (("slowest", games[0]), ("median", games[len(games) // 2]), ("fastest", games[-1])):
        table.rows[f"many seats / chess: the {rank}, `{game}`"]["Perft"] = spread(shares[game])
    good = sum(statistics.median(share) >= GOOD_SHARE_OF_CHESS for share in shares.values())
    table.rows[f"games for many that reach {GOOD_SHARE_OF_CHESS}"]["Perft"] = f"{good} of {len(games)}"


def measure_threads(table: Table, path: str, syzygy: str | None) -> None:
    with uci_engine.run(path) as one, uci_engine.run(path) as two, uci_engine.run(path) as many:
        two.set_option("Threads", 2)
        many.set_option("Threads", MANY_THREADS)
        table.compare(f"chess, {MANY_THREADS} threads / two", (many, two), chess_counts()[:2])
        table.compare("`4pc-teams`, two threads / one", (two, one), counts_of("4pc-teams", one, two))
        choose("chess", one, two)
        table.compare("`chess`, two threads / one", (two, one), chess_counts())
        if syzygy:
            for engine in (one, two):
                engine.set_option("SyzygyPath", syzygy)
            table.compare("the same in an ending with Syzygy tables", (two, one), SYZYGY_ENDING, "Search")

        def clearing(engine: Engine) -> float:
            return engine.timed("ucinewgame\nisready", "readyok")[1]

        for engine in (one, two):
            engine.set_option("Hash", LARGE_HASH_MEGABYTES)
            clearing(engine)
        table.measure(
            "speed of clearing the hash, two threads / one", "Other", lambda: clearing(one) / clearing(two)
        )


def start_up_seconds(path: str) -> float:
    start = time.perf_counter()
    with uci_engine.run(path):
        return time.perf_counter() - start


def first_move_delay(path: str, game: str, cpu: str | None) -> float:
    """In milliseconds beyond the thinking time, from the choice of the game in a fresh engine."""
    with uci_engine.run(path, cpu=cpu) as engine:
        commands = f"setoption name UCI_Variant value {game}\nposition startpos\n"
        commands += f"go movetime {FIRST_MOVE_MILLISECONDS}"
        return 1000 * engine.timed(commands, "bestmove")[1] - FIRST_MOVE_MILLISECONDS


def stop_milliseconds(engine: Engine) -> float:
    engine.set_position()
    engine.send("go infinite")
    time.sleep(0.2)
    return 1000 * engine.timed("stop", "bestmove")[1]


def megabytes_beyond_hash(path: str, game: str) -> float:
    """The peak after a search with a table of 1 MB, as Linux reports it."""
    with uci_engine.run(path) as engine:
        engine.set_option("Hash", 1)
        engine.set_option("UCI_Variant", game)
        search_rate(engine, [Count(None, [], 0)], SEARCH_MILLISECONDS)
        lines = Path(f"/proc/{engine.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024 - 1


def measure_delays(table: Table, chess: Engine, path: str, fairy: str) -> None:
    row = "start to `readyok`"
    table.measure(f"{row}, ms", "Other", lambda: 1000 * start_up_seconds(path))
    table.measure(
        f"{row} / Fairy-Stockfish", "Other", lambda: start_up_seconds(path) / start_up_seconds(fairy)
    )
    for cpu, name in ((None, "first move, ms beyond its time"), ("no-pext", "the same without PEXT")):
        delays = {
            game: [first_move_delay(path, game, cpu) for _ in range(FEW_ROUNDS)] for game in chess.games()
        }
        game, slowest = max(delays.items(), key=lambda item: statistics.median(item[1]))
        table.rows[f"{name}: the slowest game, `{game}`"]["Other"] = spread(slowest)
    table.measure("`stop` to `bestmove`, ms", "Other", lambda: stop_milliseconds(chess))
    if platform.system() == "Linux":
        row = "`royal-game`, MB beyond the hash"
        table.measure(row, "Other", lambda: megabytes_beyond_hash(path, "royal-game"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("anyboard", "stockfish", "fairy_stockfish"):
        parser.add_argument(name, help="the path of its binary")
    parser.add_argument("--cozy", help="a build of benches/cozy_perft.rs")
    parser.add_argument("--four-pchess", help="a program that prints 4pchess's perft to the depth given")
    parser.add_argument("--syzygy", help="a folder with the Syzygy tables of up to four pieces")
    parser.add_argument("--rounds", type=int, default=7)
    paths = parser.parse_args()

    table = Table(paths.rounds)
    with (
        uci_engine.run(paths.anyboard) as us,
        uci_engine.run(paths.anyboard) as chess,
        uci_engine.run(paths.stockfish) as stockfish,
        uci_engine.run(paths.fairy_stockfish) as fairy,
    ):
        measure_chess(table, chess, stockfish)
        if paths.cozy:
            measure_cozy(table, paths.anyboard, paths.cozy)
        for game in SHARED_GAMES:
            table.compare(f"`{game}` / Fairy-Stockfish", (us, fairy), shared_counts(game, us, fairy))
        measure_all_shared(table, us, fairy)
        if paths.four_pchess:
            measure_four_pchess(table, us, paths.four_pchess)
        measure_instructions(table, us, paths.anyboard)
        measure_boards(table, us, chess)
        measure_threads(table, paths.anyboard, paths.syzygy)
        measure_delays(table, chess, paths.anyboard, paths.fairy_stockfish)
    print(f"{processor()}\n\n{table}")


if __name__ == "__main__":
    main()
