"""Going through every guess to find those that score best under a measure."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.codes import Indexes
from mastermind.solver.kernels import lanes, partition
from mastermind.solver.kernels.jit import as_int, inlined, kernel
from mastermind.solver.kernels.symmetry import absent_colors, is_lowest, is_needless, lowest_bit
from mastermind.solver.measures import Measure
from mastermind.solver.space import CHUNK, LANES, Scratch, Space, Symmetry

NO_LIMIT = 2**62
_FEW_LANES = 4
"""Up to this many guesses are scored sooner one by one than as a block."""


class Position(NamedTuple):
    """A set of candidates, and the symmetries at its depth."""

    members: Indexes
    symmetry: Symmetry
    depth: int


class Shortlist(NamedTuple):
    """Room for results. With `keep`, only that many are kept, best first; with 0, all, unsorted."""

    guesses: Indexes
    scores: NDArray[np.int64]
    keep: int


@inlined
def score_sizes(measure: Measure, sizes: NDArray[np.int32 | np.uint8]) -> int:
    """The score of a guess that makes parts of these sizes, the winning part last."""
    total = 0
    if measure.takes_largest:
        for size in sizes:
            total = max(total, measure.costs[np.uint32(size)])
    else:
        for size in sizes:
            total += measure.costs[np.uint32(size)]
    return int(total - measure.bonus * sizes[-1])


@inlined
def _even_split(measure: Measure, count: int, parts: int) -> int:
    """The best score that `count` codes in `parts` parts could have."""
    size = as_int(np.uint32(count) // np.uint32(parts))
    larger = count - size * parts
    above = measure.costs[size + (larger > 0)]
    return int(
        above if measure.takes_largest else larger * above + (parts - larger) * measure.costs[size]
    )


@kernel
def _demands(measure: Measure, count: int, classes: int, limit: int) -> tuple[int, int]:
    """To score below `limit`: the fewest parts, a win counting twice, and the largest part."""
    parts = min(count, classes)
    while parts > 0 and _even_split(measure, count, parts) - measure.bonus < limit:
        parts -= 1
    fewest = parts + 1
    if fewest > min(count, classes) or _even_split(measure, count, fewest) >= limit:
        fewest += 1
    largest = (count + classes - 1) // classes
    while largest < count:
        rest = (
            0 if measure.takes_largest else _even_split(measure, count - largest - 1, classes - 1)
        )
        if measure.costs[largest + 1] + rest - measure.bonus >= limit:
            break
        largest += 1
    return fewest, largest


@inlined
def _admit(
    shortlist: Shortlist, listed: int, limit: int, guess: int, score: int
) -> tuple[int, int]:
    """List a guess that scores below the limit. Return the new length and limit."""
    guesses, scores, keep = shortlist
    place = min(listed, keep - 1) if keep else listed
    listed = place + 1
    while keep and place and scores[place - 1] > score:
        guesses[place], scores[place] = guesses[place - 1], scores[place - 1]
        place -= 1
    guesses[place], scores[place] = guess, score
    return listed, scores[keep - 1] if listed == keep else limit


@kernel
def _rank_for_few(
    space: Space,
    scratch: Scratch,
    position: Position,
    measure: Measure,
    limit: int,
    shortlist: Shortlist,
) -> int:
    """`rank`, when part sizes fit in bytes: most guesses are dropped a block at a time."""
    members, sizes, listed = position.members, scratch.sizes, 0
    ideal = _even_split(measure, len(members), min(len(members), space.classes)) - measure.bonus
    absent = absent_colors(space, members)
    demanded, fewest, largest = -1, 0, 0
    for block in range(len(space.blocks)):
        if limit <= ideal or scratch.stop[0]:
            break
        if is_needless(space, position.symmetry, position.depth, absent, block):
            continue
        if demanded != limit:
            demanded = limit
            fewest, largest = _demands(measure, len(members), space.classes, limit)
        open_lanes = (
            partition.screened_lanes(space, block, members, fewest) if len(space.screen) else -1
        )
        is_counted = lanes.count_ones(open_lanes) > _FEW_LANES
        if is_counted:
            partition.count_block(space, space.blocks[block], members, scratch)
            open_lanes = partition.promising_lanes(space, scratch, fewest, largest)
        while open_lanes:
            lane = lowest_bit(open_lanes)
            open_lanes &= open_lanes - 1
            guess = block * LANES + lane
            if guess >= len(space.codes):
                break
            if is_counted:
                score = score_sizes(measure, scratch.counts[: space.classes, lane])
            else:
                partition.count_parts(space, guess, members, sizes)
                score = score_sizes(measure, sizes)
            # The first guess with the best score is the lowest of its kind already.
            if score < limit and (
                shortlist.keep == 1
                or is_lowest(space, position.symmetry, position.depth, absent, guess)
            ):
                listed, limit = _admit(shortlist, listed, limit, guess, score)
    return listed


@inlined
def _gather_block(
    space: Space, scratch: Scratch, position: Position, absent: int, guess: int
) -> tuple[int, int]:
    """Fill `scratch.block` with distinct guesses from `guess` on. Return how many, and the next."""
    filled = 0
    while filled < LANES and guess < len(space.codes):
        if guess % LANES == 0 and is_needless(
            space, position.symmetry, position.depth, absent, guess // LANES
        ):
            guess += LANES
            continue
        if is_lowest(space, position.symmetry, position.depth, absent, guess):
            source = space.blocks[guess // LANES]
            for plane in range(len(source)):
                scratch.block[plane, filled] = source[plane, guess % LANES]
            scratch.block_guesses[filled] = guess
            filled += 1
        guess += 1
    return filled, guess


@kernel
def _rank_for_many(
    space: Space,
    scratch: Scratch,
    position: Position,
    measure: Measure,
    limit: int,
    shortlist: Shortlist,
) -> int:
    """`rank`, when scoring a guess costs more than asking whether symmetry makes it needless."""
    absent = absent_colors(space, position.members)
    listed = upcoming = 0
    while upcoming < len(space.codes) and not scratch.stop[0]:
        filled, upcoming = _gather_block(space, scratch, position, absent, upcoming)
        partition.total_block(space, scratch.block, position.members, scratch)
        for lane in range(filled):
            score = score_sizes(measure, scratch.totals[: space.classes, lane])
            if score < limit:
                listed, limit = _admit(shortlist, listed, limit, scratch.block_guesses[lane], score)
    return listed


@inlined
def rank(
    space: Space,
    scratch: Scratch,
    position: Position,
    measure: Measure,
    limit: int,
    shortlist: Shortlist,
) -> int:
    """List the distinct guesses that score below `limit`, and say how many were kept."""
    if len(position.members) <= CHUNK:
        return _rank_for_few(space, scratch, position, measure, limit, shortlist)
    return _rank_for_many(space, scratch, position, measure, limit, shortlist)


@inlined
def first_perfect(space: Space, members: Indexes) -> int:
    """The first member that tells all the others apart, or -1."""
    if len(members) <= min(space.classes, 63) and space.classes < 64:
        for guess in members:
            seen = 0
            for member in members:
                seen |= 1 << partition.feedback_class(space, guess, member)
            if lanes.count_ones(seen) == len(members):
                return int(guess)
    return -1


@kernel
def best_guess(
    space: Space, scratch: Scratch, position: Position, measure: Measure, shortlist: Shortlist
) -> tuple[int, int]:
    """The guess with the best score, and that score. `shortlist` is working memory."""
    members = position.members
    best, limit, bonus = as_int(members[0]), NO_LIMIT, measure.bonus
    # Among few candidates, one is often so good that no other guess needs looking at.
    if len(members) <= space.classes:
        for guess in members:
            partition.count_parts(space, guess, members, scratch.sizes)
            score = score_sizes(measure, scratch.sizes)
            if score < limit:
                best, limit = as_int(guess), score
        bonus = 0
    others = Measure(measure.costs, bonus, measure.takes_largest)
    if rank(
        space,
        scratch,
        position,
        others,
        limit,
        Shortlist(shortlist.guesses, shortlist.scores, as_int(1)),
    ):
        return as_int(shortlist.guesses[0]), shortlist.scores[0]
    return best, limit
