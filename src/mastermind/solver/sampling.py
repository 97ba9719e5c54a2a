"""The candidates under any rules: all of them where that can be done, and otherwise a sample."""

import time
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from mastermind.core.numbering import MOST_LISTED
from mastermind.core.rules import Rules
from mastermind.core.scoring import Row
from mastermind.solver.codes import Codes, all_secrets, color_counts, narrow
from mastermind.solver.waiting import stopping_after

_DRAWS = 200_000
_ENOUGH = 100
_MOST_FOUND = 5_000
_TRIES_FOR_ALL = 20_000_000


class Candidates(NamedTuple):
    """Codes that fit, and how many there are: exactly, about, or at least."""

    codes: Codes
    number: int
    precision: Literal["exact", "about", "at least"]


def find_candidates(rules: Rules, rows: Sequence[Row], deadline: float) -> Candidates:
    """The codes that fit. A search for them ends at `deadline`, on the monotonic clock."""
    if rules.secret_count <= MOST_LISTED:
        codes = narrow(all_secrets(rules), rows)
        return Candidates(codes, len(codes), "exact")
    codes = narrow(_draw_secrets(rules), rows)
    if len(codes) >= _ENOUGH:
        count = rules.secret_count * len(codes) // _DRAWS
        return Candidates(codes, count, "about" if rows else "exact")
    return search_for_candidates(rules, rows, deadline)


def search_for_candidates(rules: Rules, rows: Sequence[Row], deadline: float) -> Candidates:
    """Try to find every code that fits; failing that, a few from all over."""
    finder = _Finder(rules, list(dict.fromkeys(rows)))
    with stopping_after(deadline - time.monotonic(), finder.stop):
        codes, is_all = finder.find(_TRIES_FOR_ALL, _MOST_FOUND)
        scattered: list[list[int]] = []
        patience = 10_000
        while not is_all and len(scattered) < _ENOUGH and not finder.stop[0]:
            # A search that starts badly may never get out, so it starts again with more patience.
            more, is_all = finder.find(patience, 1)
            scattered += more.tolist()
            patience += 0 if len(more) else patience // 8
    if is_all:
        return Candidates(np.unique(codes, axis=0), len(codes), "exact")
    known = np.unique(
        np.array(scattered + codes.tolist(), np.uint8).reshape(-1, rules.pegs), axis=0
    )
    # One search's codes are near neighbors, which makes them a poor sample.
    return Candidates(
        np.array(scattered, np.uint8) if len(scattered) >= _ENOUGH else known,
        len(known),
        "at least",
    )


def _draw_secrets(rules: Rules) -> Codes:
    random = np.random.default_rng(0)
    if rules.repeats == "always":
        return random.integers(0, rules.colors, (_DRAWS, rules.pegs), np.uint8)
    ordered = np.tile(np.arange(rules.colors, dtype=np.uint8), (_DRAWS, 1))
    return random.permuted(ordered, axis=1)[:, : rules.pegs]


class _Finder:
    """Runs the kernel, each time in a new random order."""

    def __init__(self, rules: Rules, rows: list[Row]) -> None:
        from mastermind.solver.kernels import fitting

        self.kernel, self.rules = fitting, rules
        self.random, self.stop = np.random.default_rng(0), np.zeros(1, np.uint8)
        guesses = np.array([row.guess for row in rows], np.uint8).reshape(-1, rules.pegs)
        self.clues = fitting.Clues(
            np.ascontiguousarray(guesses.T, np.int8),
            np.array([row.feedback.exact for row in rows], np.int8),
            np.array([sum(row.feedback) for row in rows], np.int8),
            np.array(
                [color_counts(guesses[:, place:], rules.colors) for place in range(rules.pegs + 1)],
                np.int8,
            ),
        )

    def find(self, patience: int, most: int) -> tuple[Codes, bool]:
        pegs, colors = self.rules.pegs, self.rules.colors
        steps, rows = colors + pegs + 1, len(self.clues.exact)
        counts = pegs + 1 if self.rules.repeats == "always" else 2
        order = np.full((steps, max(counts, colors) + 1), -1, np.int8)
        # Likely counts first: those near the count that a color has in a random code.
        likely = self.random.binomial(pegs, 1 / colors, (colors, 1)) + self.random.normal(
            0, 0.2, (colors, 1)
        )
        order[:colors, :counts] = np.argsort(abs(np.arange(counts) - likely))
        order[colors:, :colors] = np.argsort(self.random.random((pegs + 1, colors)))
        trail = self.kernel.Trail(
            order,
            tried=np.zeros(steps, np.int8),
            sums=np.zeros((steps, rows), np.int8),
            reach=np.full((steps, rows), pegs, np.int8),
            stock=np.zeros(colors, np.int8),
            stop=self.stop,
        )
        out = np.empty((most, pegs), np.uint8)
        found, is_all = self.kernel.find_fitting(self.clues, trail, patience, out)
        return out[:found], is_all
