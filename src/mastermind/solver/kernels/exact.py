"""The least total of a set of candidates, by branch and bound."""

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.codes import Indexes
from mastermind.solver.kernels import memo, partition
from mastermind.solver.kernels.bounds import (
    Search,
    ceiling_total,
    cost_row,
    look_one_move_ahead,
    memo_key,
)
from mastermind.solver.kernels.jit import as_int, entry, inlined, kernel
from mastermind.solver.kernels.memo import UNSOLVED
from mastermind.solver.kernels.options import next_option, queue_options
from mastermind.solver.kernels.symmetry import descend, follow
from mastermind.solver.measures import IMPOSSIBLE

ANY_GUESS = -1
TOO_DEEP = 2
"""Left in the stop flag if a line of play outgrows the stacks."""
SIZES, STARTS, TOTALS, OPEN = range(4)


@inlined
def _smallest_first(parts: NDArray[np.int32], classes: int) -> int:
    """Put the parts of more than two codes in OPEN, cheapest to bound first, and count them."""
    count = 0
    for part in range(classes - 1):
        if parts[SIZES, part] > 2:
            place = count
            while place and parts[SIZES, parts[OPEN, place - 1]] > parts[SIZES, part]:
                parts[OPEN, place] = parts[OPEN, place - 1]
                place -= 1
            parts[OPEN, place] = part
            count += 1
    return count


@kernel
def _open_guess(
    search: Search, members: Indexes, depth: int, guess: int, budget: int
) -> tuple[int, int]:
    """Split by a guess, and bound its total without recursion, stopping at `budget`.

    Return the bound, and how many parts in OPEN are still to be solved.
    """
    space, parts, least = (
        search.space,
        search.parts[depth],
        search.least[cost_row(search, depth + 1)],
    )
    partition.split_members(
        space, guess, members, parts[SIZES], parts[STARTS], search.members[depth]
    )
    descend(space, search.symmetry, depth, guess)
    total, unsolved = len(members), 0
    for part in range(space.classes - 1):
        total += least[parts[SIZES, part]]
    for index in range(_smallest_first(parts, space.classes)):
        if total >= budget:
            break
        part = parts[OPEN, index]
        subset = search.members[depth][parts[STARTS, part] :][: parts[SIZES, part]]
        bound, solution = look_one_move_ahead(search, subset, depth + 1)
        total += bound - least[parts[SIZES, part]]
        if solution == UNSOLVED:
            parts[TOTALS, part], parts[OPEN, unsolved] = bound, part
            unsolved += 1
    return total, unsolved


@inlined
def _next_step(parts: NDArray[np.int32], unsolved: int, slack: int) -> tuple[int, int]:
    """The open part whose turn it is, and a budget that gives it its share of the slack.

    Most guesses fail, and raising every part's bound a little shows that soonest.
    """
    part, size = parts[OPEN, unsolved - 1], 0
    for index in range(unsolved):
        size += parts[SIZES, parts[OPEN, index]]
    return part, parts[TOTALS, part] + (slack * parts[SIZES, part] + size - 1) // size


@inlined
def _requeue(parts: NDArray[np.int32], unsolved: int) -> None:
    """Send the part that just had its turn to the back of the queue."""
    part = parts[OPEN, unsolved - 1]
    for index in range(unsolved - 1, 0, -1):
        parts[OPEN, index] = parts[OPEN, index - 1]
    parts[OPEN, 0] = part


@kernel
def _solve(search: Search, members: Indexes, depth: int, budget: int, only: int) -> tuple[int, int]:
    """The set's least total if that is below `budget`, or else a lower bound of at least that.

    Unless `only` is `ANY_GUESS`, the set has to start with that guess.
    """
    stop, parts = search.scratch.stop, search.parts[depth]
    if depth + 2 >= len(search.parts):
        stop[0] = TOO_DEEP
        return budget, UNSOLVED
    ceiling = ceiling_total(search, len(members), depth)
    budget, bound, best, guess, listed = min(budget, ceiling), 0, UNSOLVED, only, 0
    if only == ANY_GUESS:
        bound, best = look_one_move_ahead(search, members, depth)
        if best != UNSOLVED or bound >= budget:
            return bound if bound < ceiling else IMPOSSIBLE, best
        listed = queue_options(search, members, depth, budget)
        guess, listed = next_option(search, depth, listed, budget)
    total = budget
    while guess != UNSOLVED and bound < budget and not stop[0]:
        total, unsolved = _open_guess(search, members, depth, guess, budget)
        while unsolved and total < budget and not stop[0]:
            part, target = _next_step(parts, unsolved, budget - total)
            subset = search.members[depth][parts[STARTS, part] :][: parts[SIZES, part]]
            # Numba cannot compile a recursive call that passes a literal.
            found, solution = _solve(search, subset, depth + 1, target, as_int(ANY_GUESS))
            total += found - parts[TOTALS, part]
            parts[TOTALS, part] = found
            if solution == UNSOLVED:
                _requeue(parts, unsolved)
            else:
                unsolved -= 1
        if total < budget:
            budget, best = total, guess
        guess, listed = next_option(search, depth, listed, budget)
    total = budget if only == ANY_GUESS else total
    total = total if total < ceiling else IMPOSSIBLE
    if only == ANY_GUESS and not stop[0]:
        memo.note(search.memo, memo_key(search, members, depth), total, best)
    return total, best


@entry
def solve(
    search: Search, history: Indexes, members: Indexes, budget: int, only: int
) -> tuple[int, int]:
    """`_solve`, for the set that the guesses in `history` led to."""
    follow(search.space, search.symmetry, history)
    return _solve(search, members, len(history), budget, only)


@entry
def list_options(search: Search, history: Indexes, members: Indexes) -> int:
    """Leave every distinct, useful guess in the queue at this depth, and say how many there are."""
    follow(search.space, search.symmetry, history)
    return queue_options(search, members, len(history), IMPOSSIBLE)
