"""Counts the instructions that a build for Arm takes for a node, under qemu-user.

Emulated times mean nothing, but counts can be compared. Each is the difference between a longer run and a
shorter one, which leaves out the start.
"""

import argparse
import shlex
import subprocess
import tempfile
from collections import Counter

GAMES = ("chess", "xiangqi", "shogi", "space-hex91", "4pc-teams")
# A command, and the last argument of its shorter and its longer run.
WORKS = {"perft": ("perft --depth", 1, 3), "search": ("analyse --json --nodes", 100, 2000)}


def count(command: list[str]) -> tuple[int, str]:
    """The instructions that a command takes, and what it prints."""
    lengths: Counter[bytes] = Counter()
    total, block, is_new = 0, b"", False
    logged = [command[0], "-d", "in_asm,exec,nochain", *command[1:]]
    with tempfile.TemporaryFile("w+") as output:
        with subprocess.Popen(logged, stdout=output, stderr=subprocess.PIPE) as process:
            assert process.stderr is not None
            # A block is listed when it is translated, and traced each time that it runs.
            for line in process.stderr:
                if line.startswith(b"Trace"):
                    total += lengths[line.split(b"/")[1].lstrip(b"0")]
                elif line.startswith(b"IN:"):
                    is_new = True
                elif line.startswith(b"0x"):
                    block = line[2 : line.index(b":")].lstrip(b"0") if is_new else block
                    lengths[block], is_new = 1 if is_new else lengths[block] + 1, False
        if process.returncode != 0:
            raise RuntimeError(f"{shlex.join(command)} failed")
        output.seek(0)
        return total, output.read()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "command", nargs=argparse.REMAINDER, help="qemu, with its options and the build's path"
    )
    command = parser.parse_args().command
    for game in GAMES:
        for name, (words, *sizes) in WORKS.items():
            runs = [count([*command, *words.split(), str(size), "-g", game]) for size in sizes]
            short, long = (int(text.split()[-1]) for _, text in runs) if name == "perft" else sizes
            each = (runs[1][0] - runs[0][0]) / (long - short)
            print(f"{game:12} {name:7} {each:6.0f} for each of {long} nodes", flush=True)


if __name__ == "__main__":
    main()
