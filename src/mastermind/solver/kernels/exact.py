"""The least total of a set of candidates, by branch and bound.

A result is a total and a guess. With the guess `UNSOLVED`, the total is only a lower bound.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.codes import Indexes
from mastermind.solver.kernels import memo, partition, ranking
from mastermind.solver.kernels.jit import as_bool, as_int, entry, inlined, kernel
from mastermind.solver.kernels.memo import UNSOLVED
from mastermind.solver.kernels.ranking import Position, Shortlist
from mastermind.solver.kernels.symmetry import descend, fingerprint, follow
from mastermind.solver.measures import ESTIMATE_UNIT, IMPOSSIBLE, Costs, Measure
from mastermind.solver.space import Scratch, Space, Symmetry

ANY_GUESS = -1
TOO_DEEP = 2
"""Left in the stop flag if a line of play outgrows the stacks."""
SIZES, STARTS, TOTALS, OPEN = range(4)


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
def _row(search: Search, depth: int) -> int:
    """The row of the cost tables for sets that are reached after `depth` guesses."""
    last = len(search.least) - 1
    return max(0, min(last, search.max_guesses - depth)) if search.max_guesses else last


@inlined
def _row_for_parts(search: Search, depth: int) -> int:
    """A measure prices the winning part like any other, so one code must be able to win."""
    return max(1, _row(search, depth + 1))


@inlined
def _key(search: Search, members: Indexes, depth: int) -> memo.Key:
    left = search.max_guesses - depth if search.max_guesses else 0
    salt = search.width << 32 | left
    # Which guesses fit in a width depends on which were dropped as symmetric.
    if search.width:
        salt ^= fingerprint(search.symmetry, depth)
    return memo.key_of(search.tags, members, salt)


@inlined
def _bounding(search: Search, depth: int) -> Measure:
    """Scores a guess by a lower bound on what its parts will cost."""
    return Measure(search.least[_row_for_parts(search, depth)], as_int(1), as_bool(False))


@inlined
def _estimating(search: Search, depth: int) -> Measure:
    """Scores a guess by what its parts are likely to cost."""
    return Measure(
        search.likely[_row_for_parts(search, depth)], as_int(ESTIMATE_UNIT), as_bool(False)
    )


@kernel
def _look_one_move_ahead(search: Search, members: Indexes, depth: int) -> tuple[int, int]:
    """What is known of a set, and at the least its best bound over all guesses."""
    space, scratch, count = search.space, search.scratch, len(members)
    if search.least[_row(search, depth), count] >= IMPOSSIBLE:
        return IMPOSSIBLE, UNSOLVED
    guess = ranking.first_perfect(space, members)
    if guess >= 0:
        return 2 * count - 1, guess
    key = _key(search, members, depth)
    total, guess = memo.recall(search.memo, key)
    if total:
        return total, guess
    shortlist = Shortlist(search.guesses[depth], search.bounds[depth], as_int(1))
    position = Position(members, search.symmetry, depth)
    guess, total = ranking.best_guess(space, scratch, position, _bounding(search, depth), shortlist)
    total = min(count + total, IMPOSSIBLE)
    # The bound is met when no part has more than two codes.
    partition.count_parts(space, guess, members, scratch.sizes)
    for size in scratch.sizes:
        if size > 2 or total == IMPOSSIBLE:
            guess = UNSOLVED
    if not scratch.stop[0]:
        memo.note(search.memo, key, total, guess)
    return total, guess


@kernel
def _list_options(search: Search, members: Indexes, depth: int, budget: int) -> int:
    """Queue the guesses that might cost less than `budget`, and say how many there are."""
    space, scratch, count = search.space, search.scratch, len(members)
    guesses, bounds, priorities = (
        search.guesses[depth],
        search.bounds[depth],
        search.priorities[depth],
    )
    bounding, estimating = _bounding(search, depth), _estimating(search, depth)
    measure, limit = (
        (estimating, IMPOSSIBLE * ESTIMATE_UNIT // 2)
        if search.width
        else (bounding, budget - count)
    )
    position, shortlist = (
        Position(members, search.symmetry, depth),
        Shortlist(guesses, bounds, search.width),
    )
    listed = 0
    for index in range(ranking.rank(space, scratch, position, measure, limit, shortlist)):
        if scratch.stop[0]:
            break
        guess = guesses[index]
        partition.count_parts(space, guess, members, scratch.sizes)
        if (
            scratch.sizes[partition.feedback_class(space, guess, members[0])] < count
            or scratch.sizes[-1]
        ):
            guesses[listed] = guess
            bounds[listed] = count + ranking.score_sizes(bounding, scratch.sizes)
            priorities[listed] = ranking.score_sizes(estimating, scratch.sizes)
            listed += 1
    return listed


@kernel
def _next_option(search: Search, depth: int, listed: int, budget: int) -> tuple[int, int]:
    """Drop the options that cannot beat `budget`, and take the most promising of the rest.

    Return it, or `UNSOLVED` if there is none, and the length of the queue.
    """
    guesses, bounds, priorities = (
        search.guesses[depth],
        search.bounds[depth],
        search.priorities[depth],
    )
    kept = best = 0
    for index in range(listed):
        if bounds[index] < budget:
            guesses[kept], bounds[kept], priorities[kept] = (
                guesses[index],
                bounds[index],
                priorities[index],
            )
            if priorities[kept] < priorities[best]:
                best = kept
            kept += 1
    if not kept:
        return UNSOLVED, 0
    bounds[best] = ranking.NO_LIMIT
    return as_int(guesses[best]), kept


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
    space, parts, least = search.space, search.parts[depth], search.least[_row(search, depth + 1)]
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
        bound, solution = _look_one_move_ahead(search, subset, depth + 1)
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


@inlined
def _ceiling(search: Search, count: int, depth: int) -> int:
    """A total that no play within the guess limit reaches."""
    most = count * (search.max_guesses - depth) + 1 if search.max_guesses else IMPOSSIBLE
    return min(most, IMPOSSIBLE)


@kernel
def _solve(search: Search, members: Indexes, depth: int, budget: int, only: int) -> tuple[int, int]:
    """The set's least total if that is below `budget`, or else a lower bound of at least that.

    Unless `only` is `ANY_GUESS`, the set has to start with that guess.
    """
    stop, parts = search.scratch.stop, search.parts[depth]
    if depth + 2 >= len(search.parts):
        stop[0] = TOO_DEEP
        return budget, UNSOLVED
    ceiling = _ceiling(search, len(members), depth)
    budget, bound, best, guess, listed = min(budget, ceiling), 0, UNSOLVED, only, 0
    if only == ANY_GUESS:
        bound, best = _look_one_move_ahead(search, members, depth)
        if best != UNSOLVED or bound >= budget:
            return bound if bound < ceiling else IMPOSSIBLE, best
        listed = _list_options(search, members, depth, budget)
        guess, listed = _next_option(search, depth, listed, budget)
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
        guess, listed = _next_option(search, depth, listed, budget)
    total = budget if only == ANY_GUESS else total
    total = total if total < ceiling else IMPOSSIBLE
    if only == ANY_GUESS and not stop[0]:
        memo.note(search.memo, _key(search, members, depth), total, best)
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
    return _list_options(search, members, len(history), IMPOSSIBLE)
