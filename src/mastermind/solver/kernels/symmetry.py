"""Guesses that differ only by a symmetry of the position are equally good: one of them will do."""

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.codes import Indexes
from mastermind.solver.kernels import lanes
from mastermind.solver.kernels.jit import as_int, inlined, kernel
from mastermind.solver.space import LANES, Space, Symmetry


@inlined
def lowest_bit(bits: int) -> int:
    """The place of the lowest bit that is set."""
    return int(lanes.count_ones(~bits & (bits - 1)))


@inlined
def follow(space: Space, symmetry: Symmetry, history: Indexes) -> None:
    """Work out the symmetries after each of these guesses."""
    for depth in range(len(history)):
        descend(space, symmetry, depth, history[depth])


@kernel
def descend(space: Space, symmetry: Symmetry, depth: int, guess: int) -> None:
    """Keep, at the next depth, the symmetries that leave `guess` unchanged."""
    pegs, kept = space.codes[guess], 0
    for index in range(symmetry.counts[depth]):
        move = symmetry.moves[depth + 1, kept]
        for place in range(len(move)):
            move[place] = symmetry.moves[depth, index, place]
        kept += _extend(space, move, symmetry.guessed[depth], pegs)
    symmetry.counts[depth + 1] = kept
    symmetry.guessed[depth + 1] = symmetry.guessed[depth] | _colors_of(space, guess)


@inlined
def fingerprint(symmetry: Symmetry, depth: int) -> int:
    """A hash of the symmetries at a depth."""
    value = symmetry.guessed[depth]
    for index in range(symmetry.counts[depth]):
        for item in symmetry.moves[depth, index]:
            value = value * 0x2545F4914F6CDD1D + item + 1
    return int(value)


@inlined
def _extend(space: Space, move: NDArray[np.int8], guessed: int, pegs: NDArray[np.uint8]) -> bool:
    """Give the guess's new colors the names that map it to itself, if there are such."""
    named = taken = guessed
    for place in range(space.pegs):
        color, name = as_int(pegs[move[place]]), as_int(pegs[place])
        if named >> color & 1:
            if move[space.pegs + color] != name:
                return False
        elif taken >> name & 1:
            return False
        move[space.pegs + color] = name
        named |= 1 << color
        taken |= 1 << name
    return True


@inlined
def _colors_of(space: Space, code: int) -> int:
    colors = 0
    for place in range(space.pegs):
        colors |= 1 << as_int(space.codes[code, place])
    return colors


@inlined
def absent_colors(space: Space, members: Indexes) -> int:
    """A bit for each color that no member has. These are interchangeable too."""
    absent = (1 << space.colors) - 1
    for member in members:
        absent &= ~_colors_of(space, member)
    return absent


@inlined
def is_lowest(space: Space, symmetry: Symmetry, depth: int, absent: int, guess: int) -> bool:
    """Is `guess` the lowest of the guesses that it stands for? The lowest is the one ties go to."""
    free = _free_colors(space, symmetry, depth, absent)
    for index in range(symmetry.counts[depth]):
        if _maps_lower(space, symmetry.moves[depth, index], free, absent, space.codes[guess]):
            return False
    return True


@inlined
def is_needless(space: Space, symmetry: Symmetry, depth: int, absent: int, block: int) -> bool:
    """Do the pegs that a block's guesses begin with show that none is the lowest of its kind?"""
    first = space.codes[block * LANES]
    last = space.codes[min(block * LANES + LANES, len(space.codes)) - 1]
    shared = 0
    while shared < space.pegs and first[shared] == last[shared]:
        shared += 1
    # The first move is always the one that moves nothing.
    free = _free_colors(space, symmetry, depth, absent)
    return _maps_lower(space, symmetry.moves[depth, 0], free, absent, first[:shared])


@inlined
def _free_colors(space: Space, symmetry: Symmetry, depth: int, absent: int) -> int:
    return int(((1 << space.colors) - 1) & ~symmetry.guessed[depth] & ~absent)


@inlined
def _maps_lower(
    space: Space, move: NDArray[np.int8], free: int, absent: int, pegs: NDArray[np.uint8]
) -> bool:
    """Apply a move, giving each interchangeable color the lowest name left, and compare."""
    names = 0  # Four bits for each color: its new name plus one, or 0 for none yet.
    free_left, absent_left = free, absent
    for place in range(len(pegs)):
        color = as_int(pegs[np.uint8(move[place])])
        name = (names >> 4 * color & 15) - 1
        if name < 0:
            if free >> color & 1:
                name = lowest_bit(free_left)
                free_left &= free_left - 1
            elif absent >> color & 1:
                name = lowest_bit(absent_left)
                # Where a guess may repeat, one absent color does for them all.
                if not space.repeats:
                    absent_left &= absent_left - 1
            else:
                name = as_int(move[np.uint8(space.pegs + color)])
            names |= name + 1 << 4 * color
        if name != pegs[place]:
            return bool(name < pegs[place])
    return False
