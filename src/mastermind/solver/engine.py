"""The exact search as Python sees it: one thread's view of the kernels."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mastermind.core.rules import Rules
from mastermind.solver import measures
from mastermind.solver.codes import Indexes
from mastermind.solver.kernels import exact
from mastermind.solver.kernels.bounds import Search
from mastermind.solver.kernels.memo import UNSOLVED
from mastermind.solver.kernels.partition import fill_screen, split_members
from mastermind.solver.lines import Lines
from mastermind.solver.measures import IMPOSSIBLE, Costs
from mastermind.solver.space import LANES, Space, aligned, new_scratch, new_symmetry, space_for
from mastermind.solver.waiting import Stopped

DEEPEST = 64
_MOST_SCREENED = 6000
"""Above this many codes the screen, two bytes for each pair, no longer stays near the processor."""
_ENTRY_BYTES = 24
_TOO_DEEP = f"a line of play is more than {DEEPEST} guesses long"


class Goal(NamedTuple):
    """What is searched for. A `width` or `max_guesses` of 0 sets no limit."""

    rules: Rules
    width: int = 0
    max_guesses: int = 0
    memory: int = 512
    """The cap on the memo, in megabytes."""


class Engine:
    """Searches on one thread. Engines for the same rules share their tables and their memo."""

    def __init__(self, goal: Goal, stop: NDArray[np.uint8]) -> None:
        space, least, likely, tags, memo = _shared_tables(goal.rules, goal.memory)
        self.space, self.stop = space, stop
        guesses = len(space.codes)
        # Memory that is never written to costs nothing, and most of these rows never are.
        self._search = Search(
            space,
            new_scratch(space, stop),
            new_symmetry(space, DEEPEST),
            least,
            likely,
            min(goal.width, guesses),
            min(goal.max_guesses, guesses),
            tags,
            memo,
            members=np.empty((DEEPEST, guesses), np.int32),
            parts=aligned((DEEPEST, 4, space.classes), np.int32),
            guesses=np.empty((DEEPEST, guesses), np.int32),
            bounds=np.empty((DEEPEST, guesses), np.int64),
            priorities=np.empty((DEEPEST, guesses), np.int64),
        )

    def solve(
        self,
        history: Sequence[int],
        members: Indexes,
        budget: int = IMPOSSIBLE,
        only: int = exact.ANY_GUESS,
    ) -> tuple[int, int | None]:
        """The least total and its guess. From `budget` up, it may be only a bound and None."""
        total, guess = exact.solve(self._search, _as_array(history), members, budget, only)
        self._check_stop()
        return min(total, IMPOSSIBLE), None if guess == UNSOLVED else guess

    def options(
        self, history: Sequence[int], members: Indexes, most: int = 0
    ) -> list[tuple[int, int]]:
        """Each distinct guess with a lower bound on its total, the most promising first."""
        search, depth = self._search._replace(width=most or self._search.width), len(history)
        count = exact.list_options(search, _as_array(history), members)
        self._check_stop()
        order = np.argsort(search.priorities[depth, :count], kind="stable")
        return list(
            zip(
                search.guesses[depth, order].tolist(),
                search.bounds[depth, order].tolist(),
                strict=True,
            )
        )

    def split(self, guess: int, members: Indexes) -> list[Indexes]:
        """The parts that a guess makes, without the winning one."""
        parts, out = np.empty((2, self.space.classes), np.int32), np.empty_like(members)
        split_members(self.space, guess, members, parts[0], parts[1], out)
        sizes, starts = parts[:, :-1].tolist()
        return [
            out[start : start + size] for size, start in zip(sizes, starts, strict=True) if size
        ]

    def lines(self, history: Sequence[int], members: Indexes, guess: int) -> Lines:
        """The best play that starts with `guess`. The memo makes this quick after `solve`."""
        lines, history = [[guess]] * (guess in members), [*history, guess]
        for part in self.split(guess, members):
            first, *others = part[:3].tolist()
            if len(others) < 2:
                lines += [[guess, first], *([guess, first, other] for other in others)]
            else:
                _, following = self.solve(history, part)
                assert following is not None
                lines += ([guess, *line] for line in self.lines(history, part, following))
        return lines

    def loaded(self) -> Self:
        """This engine, once all its kernels are compiled or loaded."""
        first = np.zeros(1, np.int32)
        self.solve([], first)
        self.options([], first)
        self.split(0, first)
        return self

    def _check_stop(self) -> None:
        if self.stop[0] == exact.TOO_DEEP:
            raise RecursionError(_TOO_DEEP)
        if self.stop[0]:
            raise Stopped


def _as_array(history: Sequence[int]) -> Indexes:
    # Kernels do not check their indexes.
    if len(history) >= DEEPEST:
        raise RecursionError(_TOO_DEEP)
    return np.array(history, np.int32)


@lru_cache(maxsize=1)
def _shared_tables(
    rules: Rules, memory: int
) -> tuple[Space, Costs, Costs, NDArray[np.int64], NDArray[np.int64]]:
    space = space_for(rules)
    count = len(space.codes)
    if count <= _MOST_SCREENED and space.classes < 16:
        space = space._replace(screen=aligned((count, len(space.blocks) * LANES), np.uint16))
        fill_screen(
            space, new_scratch(space, np.zeros(1, np.uint8)), np.arange(count, dtype=np.int32)
        )
    least = measures.least_totals(rules.secret_count, space.classes)
    tags = np.random.default_rng(0).integers(-(2**63), 2**63, (count + 1, 2), np.int64)
    tags[-1] |= 1
    slots = min(memory * 2**20 // _ENTRY_BYTES, count * count // 32 + 1)
    memo = np.zeros((1 << slots.bit_length() - 1, 3), np.int64)
    return space, least, measures.likely_totals(least, space.classes), tags, memo
