"""A point in a game, and the best guess there that can be found in a given time."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.coach.advice import Method
from mastermind.core.numbering import MOST_LISTED
from mastermind.core.pegs import Code
from mastermind.core.rules import Rules
from mastermind.core.scoring import Row
from mastermind.solver import codes, measures
from mastermind.solver.codes import Indexes
from mastermind.solver.sampling import find_candidates
from mastermind.solver.space import indexes_in
from mastermind.solver.waiting import Stopped, stopping_after

if TYPE_CHECKING:
    from mastermind.solver.engine import Engine

_PAIRS_UNCOMPILED = 8_000_000
_PAIRS_COMPILED = 3_000_000_000
"""How many (guess, candidate) pairs can be scored within a hint's time."""
_SAMPLE = 1_000


class Choice(NamedTuple):
    """A guess, and how it was arrived at."""

    guess: Code
    method: Method


class Position:
    """The candidates after some rows. With no `engine`, only NumPy is used."""

    def __init__(
        self, rules: Rules, rows: Sequence[Row], engine: "Engine | None", deadline: float
    ) -> None:
        self.rules, self.rows, self.engine = rules, rows, engine
        self.codes, self.count, self.precision = find_candidates(rules, rows, deadline)
        self.is_listed = self.precision == "exact" and self.count == len(self.codes)

    def borrow_from(self, later: "Position") -> None:
        """Where a search found fewer codes here than later in the game, use those: they fit too."""
        if self.precision == "at least" and self.count < later.count:
            self.codes, self.count = later.codes, len(later.codes)

    def sizes(self, guess: Code) -> NDArray[np.int64]:
        """How many of `codes` give `guess` each class of feedback."""
        classes = codes.classes_against(guess, self.codes)
        return np.bincount(classes, minlength=codes.class_count(self.rules.pegs))

    def likely_guesses(self, guess: Code) -> float:
        """Roughly how many guesses are left on average, this one included."""
        return float(self._likely_totals(self.sizes(guess)[None, :])[0]) / len(self.codes)

    def best(self, seconds: float) -> Choice:
        """The guess that is proved best within `seconds`, or else a good one."""
        if perfect := self._perfect_candidate():
            return Choice(perfect, "exact")
        if self.engine and (
            not self.rows or self.count * self.rules.guess_count <= _PAIRS_COMPILED
        ):
            with suppress(RecursionError):
                return self._search(self.engine, seconds)
        return self._choose_uncompiled()

    def exact_loss(self, guess: Code, best: Code, seconds: float) -> float | None:
        """How many more guesses `guess` takes on average than `best`, if proved in time."""
        if self.count == 1 or guess == best:
            return float(guess != best)
        if self.engine:
            with suppress(Stopped, RecursionError), stopping_after(seconds, self.engine.stop):
                history, members = self._for_search(self.engine)
                if not self.rows and len(self.engine.options(history, members)) == 1:
                    return 0.0
                pair = indexes_in(self.engine.space, np.array([guess, best], np.uint8)).tolist()
                played, least = (self.engine.solve(history, members, only=each)[0] for each in pair)
                return (played - least) / self.count
        return None

    def _perfect_candidate(self) -> Code | None:
        """A candidate that tells all the others apart cannot be bettered."""
        if self.is_listed and self.count <= codes.class_count(self.rules.pegs):
            for pegs, classes in zip(
                self.codes, codes.classes(self.codes, self.codes), strict=True
            ):
                if len(set(classes.tolist())) == self.count:
                    return codes.to_code(self.rules, pegs)
        return None

    def _search(self, engine: "Engine", seconds: float) -> Choice:
        history, members = self._for_search(engine)
        (guess, _), *others = engine.options(history, members, most=2)
        # When symmetry leaves one guess, as before any row without repeats, there is no choice.
        is_proved = not others
        if not is_proved:
            with suppress(Stopped), stopping_after(seconds, engine.stop):
                best = engine.solve(history, members)[1]
                guess, is_proved = guess if best is None else best, True
        return Choice(
            codes.to_code(self.rules, engine.space.codes[guess]),
            "exact" if is_proved else "heuristic",
        )

    def _for_search(self, engine: "Engine") -> tuple[list[int], Indexes]:
        guesses = np.array(list({row.guess: None for row in self.rows}), np.uint8).reshape(
            -1, self.rules.pegs
        )
        return indexes_in(engine.space, guesses).tolist(), indexes_in(engine.space, self.codes)

    def _choose_uncompiled(self) -> Choice:
        guesses = candidates = self.codes
        is_whole = self.is_listed and self.count**2 <= _PAIRS_UNCOMPILED
        if not is_whole:
            guesses = candidates = np.random.default_rng(0).permutation(self.codes)[:_SAMPLE]
        elif self.rules.guess_count <= min(MOST_LISTED, _PAIRS_UNCOMPILED // self.count):
            guesses = codes.all_guesses(self.rules)
        classes = codes.class_count(self.rules.pegs)
        slots = codes.classes(guesses, candidates) + np.arange(len(guesses))[:, None] * classes
        sizes = np.bincount(slots.ravel(), minlength=len(guesses) * classes).reshape(-1, classes)
        best = guesses[self._likely_totals(sizes).argmin()]
        return Choice(codes.to_code(self.rules, best), "heuristic" if is_whole else "estimate")

    def _likely_totals(self, sizes: NDArray[np.int64]) -> NDArray[np.float64]:
        classes = sizes.shape[1]
        likely = measures.likely_totals(measures.least_totals(int(sizes.max()), classes), classes)[
            -1
        ]
        totals: NDArray[np.float64] = (
            sizes.sum(axis=1) + likely[sizes[:, :-1]].sum(axis=1) / measures.ESTIMATE_UNIT
        )
        return totals
