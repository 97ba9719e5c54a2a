"""The exact search's state, and what it can tell about a set without going deeper.

A result is a total and a guess. With the guess `UNSOLVED`, the total is only a lower bound.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.codes import Indexes
from mastermind.solver.kernels import memo, partition, ranking
from mastermind.solver.kernels.jit import as_bool, as_int, inlined, kernel
from mastermind.solver.kernels.memo import UNSOLVED
from mastermind.solver.kernels.ranking import Position, Shortlist
from mastermind.solver.kernels.symmetry import fingerprint
from mastermind.solver.measures import ESTIMATE_UNIT, IMPOSSIBLE, Costs, Measure
from mastermind.solver.space import Scratch, Space, Symmetry


class Search(NamedTuple):
    """Everything that one thread's search needs. The stacks have a row for each depth."""

    space: Space
    scratch: Scratch
    symmetry: Symmetry
    least: Costs
    likely: Costs
    width: int
    """How many guesses to try at each node; 0 for all."""
    max_guesses: int
    """0 for no limit."""
    tags: NDArray[np.int64]
    memo: NDArray[np.int64]
    members: NDArray[np.int32]
    """The node's candidates, sorted into the parts of the guess being tried."""
    parts: NDArray[np.int32]
    """For those parts: their SIZES, STARTS and TOTALS so far, and which are still OPEN."""
    guesses: NDArray[np.int32]
    """The guesses still to try, with a lower bound for each and its place in the queue."""
    bounds: NDArray[np.int64]
    priorities: NDArray[np.int64]


@inlined
def cost_row(search: Search, depth: int) -> int:
    """The row of the cost tables for sets that are reached after `depth` guesses."""
    last = len(search.least) - 1
    return max(0, min(last, search.max_guesses - depth)) if search.max_guesses else last


@inlined
def _row_for_parts(search: Search, depth: int) -> int:
    """A measure prices the winning part like any other, so one code must be able to win."""
    return max(1, cost_row(search, depth + 1))


@inlined
def memo_key(search: Search, members: Indexes, depth: int) -> memo.Key:
    """What a set is filed under: its members, and whatever else its total depends on."""
    left = search.max_guesses - depth if search.max_guesses else 0
    salt = search.width << 32 | left
    # Which guesses fit in a width depends on which were dropped as symmetric.
    if search.width:
        salt ^= fingerprint(search.symmetry, depth)
    return memo.key_of(search.tags, members, salt)


@inlined
def bounding_measure(search: Search, depth: int) -> Measure:
    """Scores a guess by a lower bound on what its parts will cost."""
    return Measure(search.least[_row_for_parts(search, depth)], as_int(1), as_bool(False))


@inlined
def estimating_measure(search: Search, depth: int) -> Measure:
    """Scores a guess by what its parts are likely to cost."""
    return Measure(
        search.likely[_row_for_parts(search, depth)], as_int(ESTIMATE_UNIT), as_bool(False)
    )


@kernel
def look_one_move_ahead(search: Search, members: Indexes, depth: int) -> tuple[int, int]:
    """What is known of a set, and at the least its best bound over all guesses."""
    space, scratch, count = search.space, search.scratch, len(members)
    if search.least[cost_row(search, depth), count] >= IMPOSSIBLE:
        return IMPOSSIBLE, UNSOLVED
    guess = ranking.first_perfect(space, members)
    if guess >= 0:
        return 2 * count - 1, guess
    key = memo_key(search, members, depth)
    total, guess = memo.recall(search.memo, key)
    if total:
        return total, guess
    shortlist = Shortlist(search.guesses[depth], search.bounds[depth], as_int(1))
    position = Position(members, search.symmetry, depth)
    guess, total = ranking.best_guess(
        space, scratch, position, bounding_measure(search, depth), shortlist
    )
    total = min(count + total, IMPOSSIBLE)
    # The bound is met when no part has more than two codes.
    partition.count_parts(space, guess, members, scratch.sizes)
    for size in scratch.sizes:
        if size > 2 or total == IMPOSSIBLE:
            guess = UNSOLVED
    if not scratch.stop[0]:
        memo.note(search.memo, key, total, guess)
    return total, guess


@inlined
def ceiling_total(search: Search, count: int, depth: int) -> int:
    """A total that no play within the guess limit reaches."""
    most = count * (search.max_guesses - depth) + 1 if search.max_guesses else IMPOSSIBLE
    return min(most, IMPOSSIBLE)
