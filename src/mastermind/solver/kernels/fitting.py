"""Finding codes that fit some rows without listing all codes: a depth-first search.

It first chooses how many pegs each color has, which settles every row's number of key pegs, and
then places those pegs, which settles the exact ones. So there is a step for each color, and then
one for each position.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.kernels.jit import entry, inlined

Small = NDArray[np.int8]


class Clues(NamedTuple):
    """The rows. Each array's last axis is the row."""

    guesses: Small
    exact: Small
    matches: Small
    counts_from: Small
    """For each position and color, how often the guess has that color from there on."""


class Trail(NamedTuple):
    """The search's state. The first axis is the step, and for sums the last is the row."""

    order: Small
    """The values to try, in turn, ending with -1."""
    tried: Small
    sums: Small
    """Matches so far in the steps for colors, and exact ones so far in those for positions."""
    reach: Small
    """How many more the steps to come could add."""
    stock: Small
    """For each color, the pegs that are still to be placed."""
    stop: NDArray[np.uint8]


@inlined
def _try_count(clues: Clues, trail: Trail, color: int, count: int) -> bool:
    pegs, colors = len(clues.guesses), len(trail.stock)
    left = pegs - count
    for earlier in range(color):
        left -= trail.stock[earlier]
    if left < 0 or (color == colors - 1 and left):
        return False
    for row in range(len(clues.exact)):
        guessed = clues.counts_from[0, color, row]
        total, reach = (
            trail.sums[color, row] + min(count, guessed),
            trail.reach[color, row] - guessed,
        )
        if total > clues.matches[row] or total + min(left, reach) < clues.matches[row]:
            return False
        is_last = color == colors - 1
        trail.sums[color + 1, row] = 0 if is_last else total
        trail.reach[color + 1, row] = total if is_last else reach
    trail.stock[color] = count
    return True


@inlined
def _try_peg(clues: Clues, trail: Trail, place: int, color: int) -> bool:
    step, stock = len(trail.stock) + place, trail.stock
    if not stock[color]:
        return False
    for row in range(len(clues.exact)):
        guessed = clues.guesses[place, row]
        total = trail.sums[step, row] + (guessed == color)
        reach = trail.reach[step, row] - (clues.counts_from[place, guessed, row] <= stock[guessed])
        reach -= stock[color] <= clues.counts_from[place + 1, color, row]
        if total > clues.exact[row] or total + reach < clues.exact[row]:
            return False
        trail.sums[step + 1, row], trail.reach[step + 1, row] = total, reach
    stock[color] -= 1
    return True


@entry
def find_fitting(
    clues: Clues, trail: Trail, patience: int, out: NDArray[np.uint8]
) -> tuple[int, bool]:
    """Fill `out` within `patience` tries. Return how many were found, and whether that is all."""
    pegs, colors = len(clues.guesses), len(trail.stock)
    step = found = 0
    trail.tried[0] = 0
    while step >= 0 and patience and found < len(out) and not trail.stop[0]:
        patience -= 1
        value = -1 if step == colors + pegs else trail.order[step, trail.tried[step]]
        if value < 0:
            if step == colors + pegs:
                for place in range(pegs):
                    out[found, place] = trail.order[colors + place, trail.tried[colors + place] - 1]
                found += 1
            step -= 1
            if step >= colors:
                trail.stock[trail.order[step, trail.tried[step] - 1]] += 1
            continue
        trail.tried[step] += 1
        if (
            _try_count(clues, trail, step, value)
            if step < colors
            else _try_peg(clues, trail, step - colors, value)
        ):
            step += 1
            trail.tried[step] = 0
    return found, step < 0
