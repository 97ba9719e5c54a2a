"""The pieces that a search is handed out in. They pickle, so they can run on any machine."""

import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.codes import Indexes
from mastermind.solver.engine import Engine, Goal
from mastermind.solver.lines import Lines

_workers = threading.local()


class Subproblem(NamedTuple):
    """After an opening and its feedback, which of these second guesses cost less than `budget`?"""

    goal: Goal
    opening: int
    members: Indexes
    replies: list[int]
    budget: int
    stop: NDArray[np.uint8]
    """Reaches workers in this process. Others get a copy, and finish their subproblem."""


class Outcome(NamedTuple):
    """A lower bound for each reply, and the lines of the best one, if any was within budget."""

    bounds: list[int]
    lines: Lines


def settle(subproblem: Subproblem) -> Outcome:
    """Work out a subproblem."""
    goal, opening, members, replies, budget, stop = subproblem
    if getattr(_workers, "goal", None) != goal or _workers.stop is not stop:
        _workers.goal, _workers.stop, _workers.engine = goal, stop, Engine(goal, stop)
    engine: Engine = _workers.engine
    bounds, best = [], None
    for reply in replies:
        total, guess = engine.solve([opening], members, budget, only=reply)
        bounds.append(total)
        if guess is not None:
            budget, best = total, reply
    return Outcome(bounds, [] if best is None else engine.lines([opening], members, best))
