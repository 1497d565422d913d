"""Runs Fairy-Stockfish's own test.py against anyboard.pyffish, and lists each assertion that fails.

An assertion that fails doesn't end its test, so that one difference hides no other. The run fails unless the
failures are exactly those of `THEIR_FAULTS`.
"""

import argparse
import runpy
import sys
import unittest
from collections.abc import Callable
from types import ModuleType
from typing import Any

import anyboard.pyffish

# A part of the arguments of the call whose result is asserted, and why that result is wrong.
THEIR_FAULTS = {
    "['P@i8']": "a mate by a pawn's drop is no move in shogi",
    "/K1B6 w": "the rank has nine cells",
    "/KB7 w": "the rank has nine cells",
    "8/8/4k3/5P2/8/2RMK3/8/8 w": "the side that has just moved is in check",
    "'4k4/9/9/9/9/9/9/9/9/4K4 w": "the generals face each other",
    "'janggi', '5k3/4a4/3CN4": "the side that has just moved is in check, by a cannon through the palace",
    "2B1K4 w - - 0 46', 'janggi'": "the same position",
    "2baka1r1/C4rN2": "both sides chase, which is a draw. The test itself calls its verdict controversial",
    "7r1/9/2nRA3c": "the same",
}


class Run:
    def __init__(self) -> None:
        self.last_call = ""
        self.assertions = 0
        self.failures: list[str] = []

    def module(self) -> ModuleType:
        """Its functions give their errors in place of raising them."""
        module = ModuleType("pyffish")
        for name in anyboard.pyffish.__all__:
            item = getattr(anyboard.pyffish, name)
            setattr(module, name, self.watched(item) if callable(item) and name != "error" else item)
        return module

    def watched(self, function: Callable[..., object]) -> Callable[..., object]:
        def call(*arguments: object) -> object:
            self.last_call = f"{function.__name__}{arguments}"
            try:
                return function(*arguments)
            except ValueError as error:
                return [error, error]

        return call

    def softened(self, assertion: Callable[..., object]) -> Callable[..., None]:
        def check(*arguments: object) -> None:
            self.assertions += 1
            try:
                assertion(*arguments)
                # An error must not pass for the absence of a move.
                assert not any(
                    isinstance(it, list) and it and isinstance(it[0], ValueError) for it in arguments
                ), arguments[1:]
            except AssertionError:
                self.failures.append(f"{self.last_call}: {arguments[1:3]!s:.300}")

        return check


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test_py", help="the path of Fairy-Stockfish's test.py")
    run = Run()
    sys.modules["pyffish"] = run.module()
    tests: Any = runpy.run_path(parser.parse_args().test_py)["TestPyffish"]
    for name in ["Equal", "NotEqual", "True", "False", "In", "NotIn", "IsNone", "CountEqual"]:
        setattr(tests, f"assert{name}", run.softened(getattr(unittest.TestCase, f"assert{name}")))
    result = unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(tests))
    unexplained = [failure for failure in run.failures if not any(call in failure for call in THEIR_FAULTS)]
    unmet = [call for call in THEIR_FAULTS if not any(call in failure for failure in run.failures)]
    for call, why in THEIR_FAULTS.items():
        print(f"{'not met' if call in unmet else 'differs'}: {call}: {why}")
    for failure in unexplained:
        print(f"FAILS: {failure}")
    print(f"{run.assertions - len(run.failures)} of {run.assertions} assertions hold")
    sys.exit(bool(unexplained or unmet or not result.wasSuccessful()))


if __name__ == "__main__":
    main()
