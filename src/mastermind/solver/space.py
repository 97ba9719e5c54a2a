"""Every legal guess under some rules, laid out in the forms that the kernels want."""

import itertools
import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from mastermind.core.rules import Rules
from mastermind.solver.codes import Codes, Indexes, class_count, color_counts, list_codes

LANES = 64
"""How many guesses the kernels score at once: a block."""
CHUNK = 255
"""How many candidates can be counted in a byte."""
_MOST_PERMUTED = 6


class Space(NamedTuple):
    """The guesses. Everywhere in the kernels, a code is its index here."""

    pegs: int
    colors: int
    classes: int
    repeats: bool
    codes: Codes
    earlier: Codes
    """For each peg of each code, how many pegs before it have the same color."""
    packed: NDArray[np.int64]
    """Four bits a peg, the first peg highest, so that numbers sort as codes do."""
    held: NDArray[np.int64]
    """One bit for each (color, nth peg of that color). Common bits count common colors."""
    blocks: NDArray[np.uint8]
    """For each block, a lane-wide plane for each position's color, then for each color's count."""
    screen: NDArray[np.uint16]
    """Optional: for every pair of codes, a bit that stands for their feedback class."""


class Scratch(NamedTuple):
    """One thread's working memory for scoring guesses."""

    feedback: NDArray[np.uint8]
    counts: NDArray[np.uint8]
    totals: NDArray[np.int32]
    block: NDArray[np.uint8]
    block_guesses: Indexes
    sizes: NDArray[np.int32]
    stop: NDArray[np.uint8]
    """Shared between threads. Kernels return, with no useful result, once it holds a 1."""


class Symmetry(NamedTuple):
    """The ways to relabel codes that leave the guesses so far unchanged, for each depth."""

    moves: NDArray[np.int8]
    """Each is an order of the positions, then a new name for each color that has been guessed."""
    counts: NDArray[np.int64]
    guessed: NDArray[np.int64]
    """A bit for each color that has been guessed. The rest are interchangeable."""


def space_for(rules: Rules) -> Space:
    """The space of these rules' guesses, without a screen."""
    return _build_space(rules.pegs, rules.colors, rules.repeats != "never")


def indexes_in(space: Space, codes: Codes) -> Indexes:
    """Where these codes are in the space."""
    return np.searchsorted(space.packed, _pack(codes)).astype(np.int32)


def new_scratch(space: Space, stop: NDArray[np.uint8]) -> Scratch:
    """Working memory for one thread."""
    # Classes are counted two at a time.
    classes = space.classes + space.classes % 2
    return Scratch(
        feedback=aligned((CHUNK, LANES), np.uint8),
        counts=aligned((classes, LANES), np.uint8),
        totals=aligned((classes, LANES), np.int32),
        block=aligned(space.blocks.shape[1:], np.uint8),
        block_guesses=aligned((LANES,), np.int32),
        sizes=aligned((space.classes,), np.int32),
        stop=stop,
    )


def new_symmetry(space: Space, depths: int) -> Symmetry:
    """Room for `depths` guesses, with the symmetries of the empty board at depth 0."""
    permuted = min(space.pegs, _MOST_PERMUTED)
    unmoved = (*range(permuted, space.pegs), *range(space.colors))
    first = [(*order, *unmoved) for order in itertools.permutations(range(permuted))]
    moves = np.zeros((depths + 1, len(first), space.pegs + space.colors), np.int8)
    moves[0] = first
    return Symmetry(moves, np.full(depths + 1, len(first)), np.zeros(depths + 1, np.int64))


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros on cache lines of their own: no vector straddles two, and no threads share one."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + 128, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(dtype).reshape(shape)


@lru_cache(maxsize=2)
def _build_space(pegs: int, colors: int, repeats: bool) -> Space:
    codes = list_codes(pegs, colors, repeats)
    earlier = np.zeros_like(codes)
    for before, after in itertools.combinations(range(pegs), 2):
        earlier[:, after] += codes[:, before] == codes[:, after]
    # Within the limit on the number of codes, this takes at most 60 bits.
    bits = codes.astype(np.int64) * (pegs if repeats else 1) + earlier
    planes = np.vstack([codes.T, color_counts(codes, colors)])
    planes = np.pad(planes, [(0, 0), (0, -len(codes) % LANES)], mode="edge")
    blocks = aligned((planes.shape[1] // LANES, len(planes), LANES), np.uint8)
    blocks[:] = planes.reshape(len(planes), -1, LANES).transpose(1, 0, 2)
    held = (1 << bits) @ np.ones(pegs, np.int64)
    no_screen = np.zeros((0, 0), np.uint16)
    return Space(
        pegs,
        colors,
        class_count(pegs),
        repeats,
        codes,
        earlier,
        _pack(codes),
        held,
        blocks,
        no_screen,
    )


def _pack(codes: Codes) -> NDArray[np.int64]:
    return codes.astype(np.int64) @ 16 ** np.arange(codes.shape[1], dtype=np.int64)[::-1]
