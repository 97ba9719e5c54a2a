"""How guesses split a set of candidates: one guess at a time, or a block of them at once."""

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.codes import Indexes
from mastermind.solver.kernels import lanes
from mastermind.solver.kernels.jit import entry, inlined
from mastermind.solver.space import CHUNK, LANES, Scratch, Space

_LOW_BITS = 0x1111_1111_1111_1111


@inlined
def feedback_class(space: Space, guess: int, secret: int) -> int:
    """`codes.class_of`, for the feedback of two codes."""
    differing = space.packed[np.uint32(guess)] ^ space.packed[np.uint32(secret)]
    differing |= differing >> 2
    exact = space.pegs - lanes.count_ones((differing | differing >> 1) & _LOW_BITS)
    matches = lanes.count_ones(space.held[np.uint32(guess)] & space.held[np.uint32(secret)])
    return int(min((matches * (matches + 1) >> 1) + exact, space.classes - 1))


@inlined
def count_parts(space: Space, guess: int, members: Indexes, sizes: NDArray[np.int32]) -> None:
    """Put the size of each class's part in `sizes`."""
    for part in range(space.classes):
        sizes[part] = 0
    for member in members:
        sizes[np.uint32(feedback_class(space, guess, member))] += 1


@entry
def split_members(
    space: Space,
    guess: int,
    members: Indexes,
    sizes: NDArray[np.int32],
    starts: Indexes,
    out: Indexes,
) -> None:
    """Sort `members` into `out` by part, keeping their order within each."""
    count_parts(space, guess, members, sizes)
    end = 0
    for part in range(space.classes):
        end += sizes[part]
        starts[part] = end
    for place in range(len(members) - 1, -1, -1):
        part = feedback_class(space, guess, members[place])
        starts[part] -= 1
        out[starts[part]] = members[place]


@inlined
def _score_block(
    space: Space, block: NDArray[np.uint8], members: Indexes, out: NDArray[np.uint8]
) -> None:
    """The feedback classes of a block of guesses: one row of `out` for each member."""
    for row in range(len(members)):
        member = np.uint32(members[row])
        exact = matches = lanes.zeros(block)
        for place in range(space.pegs):
            color = space.codes[member, place]
            exact = lanes.subtract(exact, lanes.equal(lanes.load(block, place, 0), color))
            counts = lanes.load(block, space.pegs + color, 0)
            matches = lanes.subtract(matches, lanes.above(counts, space.earlier[member, place]))
        # This is matches * (matches + 1) / 2, in a form that stays within a byte.
        first = lanes.multiply(
            lanes.shift_right(lanes.add(matches, 1), 1), lanes.either(matches, 1)
        )
        lanes.store(out, row, 0, lanes.smaller(lanes.add(first, exact), space.classes - 1))


@inlined
def count_block(space: Space, block: NDArray[np.uint8], members: Indexes, scratch: Scratch) -> None:
    """Fill `scratch.counts` with each guess's part sizes, for at most `CHUNK` members."""
    _score_block(space, block, members, scratch.feedback)
    for part in range(0, space.classes, 2):
        first = second = lanes.zeros(block)
        for row in range(len(members)):
            classes = lanes.load(scratch.feedback, row, 0)
            first = lanes.subtract(first, lanes.equal(classes, part))
            second = lanes.subtract(second, lanes.equal(classes, part + 1))
        lanes.store(scratch.counts, part, 0, first)
        lanes.store(scratch.counts, part + 1, 0, second)


@inlined
def total_block(space: Space, block: NDArray[np.uint8], members: Indexes, scratch: Scratch) -> None:
    """Fill `scratch.totals` with each guess's part sizes, for any number of members."""
    totals = scratch.totals
    for part in range(space.classes):
        lanes.store(totals, part, 0, lanes.zeros(totals))
    for start in range(0, len(members), CHUNK):
        count_block(space, block, members[start : start + CHUNK], scratch)
        for part in range(space.classes):
            counts = lanes.widen(lanes.load(scratch.counts, part, 0), totals)
            lanes.store(totals, part, 0, lanes.add(lanes.load(totals, part, 0), counts))


@inlined
def promising_lanes(space: Space, scratch: Scratch, fewest_parts: int, largest_part: int) -> int:
    """After `count_block`: guesses with enough parts, a win counting twice, and none too large."""
    largest = lanes.zeros(scratch.counts)
    parts = lanes.add(lanes.load(scratch.counts, space.classes - 1, 0), space.classes)
    for part in range(space.classes):
        counts = lanes.load(scratch.counts, part, 0)
        parts = lanes.add(parts, lanes.equal(counts, 0))
        largest = lanes.larger(largest, counts)
    return int(
        lanes.lanes_at_least(parts, fewest_parts) & lanes.lanes_at_most(largest, largest_part)
    )


@inlined
def screened_lanes(space: Space, block: int, members: Indexes, fewest_parts: int) -> int:
    """The guesses with enough parts, a win counting twice, read quickly from the screen."""
    seen = lanes.zeros(space.screen)
    for member in members:
        seen = lanes.either(seen, lanes.load(space.screen, member, block * LANES))
    return int(lanes.lanes_at_least(lanes.count_ones(seen), fewest_parts))


@entry
def fill_screen(space: Space, scratch: Scratch, codes: Indexes) -> None:
    """Fill the rows of `space.screen` for these codes."""
    for start in range(0, len(codes), 16):
        members = codes[start : start + 16]
        for block in range(len(space.blocks)):
            _score_block(space, space.blocks[block], members, scratch.feedback)
            for row in range(len(members)):
                classes = lanes.widen(lanes.load(scratch.feedback, row, 0), space.screen)
                bits = lanes.shift_left(lanes.add(lanes.zeros(space.screen), 1), classes)
                lanes.store(space.screen, members[row], block * LANES, bits)
    for code in codes:
        space.screen[code, code] |= 1 << space.classes
