"""Ways to score a partition. Each is a table of what a part of each size costs; lower is better.

Every table is convex, so the most even split is the best one. The kernels prune on that.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Costs = NDArray[np.int64]

IMPOSSIBLE = 2**30
"""The total of a set that cannot be solved within the guess limit."""
ESTIMATE_UNIT = 256


class Measure(NamedTuple):
    """A guess scores the sum of its parts' costs, or the largest, less `bonus` if it can win."""

    costs: Costs
    bonus: int
    takes_largest: bool


def _size_times_log(sizes: Costs) -> Costs:
    """n log n in fixed point. Logs are sums over prime factors, so equal entropies tie exactly."""
    unit = 2.0**32
    logs, rest = np.zeros_like(sizes), np.maximum(sizes, 1)
    for prime in range(2, math.isqrt(len(sizes)) + 1):
        power = prime if rest[prime] == prime else len(sizes)
        while power < len(sizes):
            logs[power::power] += round(math.log2(prime) * unit)
            rest[power::power] //= prime
            power *= prime
    return sizes * (logs + np.round(np.log2(rest) * unit).astype(np.int64))


HEURISTICS: dict[str, Callable[[Costs], Costs]] = {
    "minimax": lambda sizes: sizes,
    "parts": lambda sizes: np.maximum(sizes - 1, 0),
    "expected": lambda sizes: sizes * sizes,
    "entropy": _size_times_log,
}


def heuristic(name: str, largest: int) -> Measure:
    """A heuristic, for sets of up to `largest` codes."""
    # Costs are doubled, so that a bonus of 1 breaks ties and nothing more.
    costs = 2 * HEURISTICS[name](np.arange(largest + 1, dtype=np.int64))
    return Measure(costs, 1, name == "minimax")


def least_totals(largest: int, classes: int) -> Costs:
    """A lower bound on the total of a set, by guesses left (first axis) and size (second).

    One guess finds at most one code, and leaves at most `classes - 1` parts. The last row serves
    for any greater number of guesses.
    """
    sizes = np.arange(largest + 1, dtype=np.int64)
    capacities = [0]
    while capacities[-1] < largest:
        capacities.append(1 + capacities[-1] * (classes - 1))
    totals = sum(np.maximum(sizes - capacity, 0) for capacity in capacities)
    return np.array([np.where(sizes <= capacity, totals, IMPOSSIBLE) for capacity in capacities])


def likely_totals(least: Costs, classes: int) -> Costs:
    """A rough total for a set, in `ESTIMATE_UNIT`s, in the shape of `least_totals`.

    It only puts guesses in order, so being wrong costs time and never correctness.
    """
    sizes = np.arange(least.shape[1])
    # Real guesses split unevenly, about as well as an even split into half the classes.
    guesses = 1.25 + np.log(np.maximum(sizes, 1)) / math.log(max(2, 0.6 * classes))
    estimates = np.maximum(sizes * guesses - 0.25, least[-1]) * ESTIMATE_UNIT
    steps = np.maximum.accumulate(np.round(np.diff(estimates))).astype(np.int64)
    convex = np.concatenate([[0], np.cumsum(steps)])
    return np.where(least < IMPOSSIBLE, convex, IMPOSSIBLE * ESTIMATE_UNIT)
