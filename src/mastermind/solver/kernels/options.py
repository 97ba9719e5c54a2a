"""The queue of guesses that a node of the exact search has yet to try."""

from mastermind.solver.codes import Indexes
from mastermind.solver.kernels import partition, ranking
from mastermind.solver.kernels.bounds import (
    Search,
    bounding_measure,
    estimating_measure,
)
from mastermind.solver.kernels.jit import as_int, kernel
from mastermind.solver.kernels.memo import UNSOLVED
from mastermind.solver.kernels.ranking import Position, Shortlist
from mastermind.solver.measures import ESTIMATE_UNIT, IMPOSSIBLE


@kernel
def queue_options(search: Search, members: Indexes, depth: int, budget: int) -> int:
    """Queue the guesses that might cost less than `budget`, and say how many there are."""
    space, scratch, count = search.space, search.scratch, len(members)
    guesses, bounds, priorities = (
        search.guesses[depth],
        search.bounds[depth],
        search.priorities[depth],
    )
    bounding, estimating = bounding_measure(search, depth), estimating_measure(search, depth)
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
def next_option(search: Search, depth: int, listed: int, budget: int) -> tuple[int, int]:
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
