"""A small UCI client that knows no game, for the benchmark scripts."""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Engine:
    """A running engine process."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self.pid = process.pid
        self._input = process.stdin
        self._output = process.stdout
        self._unread = b""

    def send(self, command: str) -> None:
        self._input.write(command + "\n")
        self._input.flush()

    def ask(self, command: str, last: str) -> list[str]:
        """The reply to a command, up to the line that starts with `last`."""
        self.send(command)
        end = re.compile(rb"^(%b|info string error).*\n" % re.escape(last.encode()), re.MULTILINE)
        searched = 0
        while not (found := end.search(self._unread, searched)):
            searched = self._unread.rfind(b"\n") + 1
            # Reading line by line takes longer than an engine needs to list its moves.
            chunk = os.read(self._output.fileno(), 1 << 16)
            if not chunk:
                raise RuntimeError(f"the engine ended after: {command}")
            self._unread += chunk
        reply, self._unread = self._unread[: found.end()], self._unread[found.end() :]
        if found[1] == b"info string error":
            raise RuntimeError(f"{command}: {found[0].decode()}")
        return [line.strip() for line in reply.decode().splitlines()]

    def timed(self, command: str, last: str) -> tuple[list[str], float]:
        """The reply and the seconds that it took, once all earlier commands are done."""
        self.ask("isready", "readyok")
        start = time.perf_counter()
        lines = self.ask(command, last)
        return lines, time.perf_counter() - start

    def set_option(self, name: str, value: object) -> None:
        self.send(f"setoption name {name} value {value}")

    def set_position(self, fen: str | None = None, moves: list[str] | None = None) -> None:
        start = f"fen {fen}" if fen else "startpos"
        self.send(f"position {start}" + (" moves " + " ".join(moves) if moves else ""))

    def count_seats(self, game: str) -> int:
        self.set_option("UCI_Variant", game)
        return sum(line.startswith("seat ") for line in self.ask("describe", "describeok"))

    def games(self) -> list[str]:
        option = next(line for line in self.ask("uci", "uciok") if "UCI_Variant" in line)
        return option.split(" var ")[1:]


@contextmanager
def run(path: str, protocol: str = "uci", cpu: str | None = None) -> Iterator[Engine]:
    """Starts an engine, and waits until it is ready. `cpu` limits the instructions that anyboard uses."""
    variables = os.environ | ({"ANYBOARD_CPU": cpu} if cpu else {})
    with subprocess.Popen(
        [path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=variables
    ) as process:
        try:
            engine = Engine(process)
            engine.ask(protocol, f"{protocol}ok")
            engine.ask("isready", "readyok")
            yield engine
        finally:
            process.kill()


def field(lines: list[str], name: str) -> str:
    """The word after `name` in the last `info` line that has one."""
    words = next(line.split() for line in reversed(lines) if line.startswith("info") and f" {name} " in line)
    return words[words.index(name) + 1]
