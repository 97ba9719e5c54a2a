"""One level of a heuristic tree: choose each node's guess, and split its candidates."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.codes import Indexes
from mastermind.solver.kernels.jit import entry
from mastermind.solver.kernels.partition import feedback_class
from mastermind.solver.kernels.ranking import Position, Shortlist, best_guess, first_perfect
from mastermind.solver.kernels.symmetry import follow
from mastermind.solver.measures import Measure
from mastermind.solver.space import Scratch, Space, Symmetry


class Level(NamedTuple):
    """The secrets that are still unsolved at some depth, grouped by the node that they are at."""

    secrets: Indexes
    starts: NDArray[np.int64]
    """Where each node's secrets start, and then where the last one's end."""
    history: NDArray[np.int32]
    """For each node, the guesses that led to it."""
    guesses: Indexes
    """Out: each node's guess."""
    classes: NDArray[np.uint8]
    """Out: the feedback that each secret gives to its node's guess."""


@entry
def choose_guesses(
    space: Space,
    scratch: Scratch,
    symmetry: Symmetry,
    shortlist: Shortlist,
    measure: Measure,
    level: Level,
    nodes: NDArray[np.int64],
) -> None:
    """Fill in `level` for these nodes."""
    depth = level.history.shape[1]
    for node in nodes:
        start = level.starts[node]
        members = level.secrets[start : level.starts[node + 1]]
        guess = first_perfect(space, members)
        if guess < 0:
            follow(space, symmetry, level.history[node])
            guess, _ = best_guess(
                space, scratch, Position(members, symmetry, depth), measure, shortlist
            )
        level.guesses[node] = guess
        for place in range(len(members)):
            level.classes[start + place] = feedback_class(space, guess, members[place])
