"""Heuristic strategies. The tree grows a level at a time, with threads sharing each level."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
from numpy.typing import NDArray

from mastermind.core.rules import Rules
from mastermind.solver import measures
from mastermind.solver.codes import Indexes, all_secrets
from mastermind.solver.kernels.greedy import Level, choose_guesses
from mastermind.solver.kernels.ranking import Shortlist
from mastermind.solver.lines import END, to_solution
from mastermind.solver.solution import Progress, Solution
from mastermind.solver.space import aligned, indexes_in, new_scratch, new_symmetry, space_for
from mastermind.solver.waiting import POLL_SECONDS, run_kernels

Nodes = NDArray[np.int64]
_BATCHES = 64


class Chooser:
    """Picks guesses by one heuristic."""

    def __init__(self, rules: Rules, name: str) -> None:
        self.space = space_for(rules)
        self.measure = measures.heuristic(name, rules.secret_count)
        self.stop = aligned((1,), np.uint8)

    def choose(self, history: Sequence[int], members: Indexes) -> int:
        """The guess for the one set that these guesses led to."""
        level = _new_level(members, np.array([0, len(members)]), np.array([history], np.int32))
        self.work(level, iter([np.zeros(1, np.int64)]))
        return int(level.guesses[0])

    def work(self, level: Level, batches: Iterator[Nodes]) -> None:
        """Choose for batches of a level's nodes, until there are none left."""
        scratch = new_scratch(self.space, self.stop)
        symmetry = new_symmetry(self.space, level.history.shape[1])
        shortlist = Shortlist(aligned((1,), np.int32), aligned((1,), np.int64), 1)
        for nodes in batches:
            choose_guesses(self.space, scratch, symmetry, shortlist, self.measure, level, nodes)


def build(rules: Rules, name: str, threads: int, report: Callable[[Progress], None]) -> Solution:
    """The whole tree of a heuristic."""
    chooser = Chooser(rules, name)
    secrets = indexes_in(chooser.space, all_secrets(rules))
    run_kernels(lambda: chooser.choose([], secrets[:1]), lambda stage: report(Progress(stage)))
    level = _new_level(secrets, np.array([0, len(secrets)]), np.zeros((1, 0), np.int32))
    columns = []
    with ThreadPoolExecutor(threads) as pool:
        try:
            while len(level.secrets):
                # A list's iterator hands each batch to one thread only.
                batches = iter(_batches(level))
                jobs = [pool.submit(chooser.work, level, batches) for _ in range(threads)]
                while wait(jobs, POLL_SECONDS).not_done:
                    report(_progress(level))
                for job in jobs:
                    job.result()
                report(_progress(level))
                columns.append(np.full(len(chooser.space.codes), END, np.int32))
                columns[-1][level.secrets] = np.repeat(level.guesses, np.diff(level.starts))
                level = _next_level(level, chooser.space.classes)
        finally:
            chooser.stop[0] = 1
    return to_solution(rules, np.stack(columns, axis=1)[secrets])


def _new_level(secrets: Indexes, starts: NDArray[np.int64], history: NDArray[np.int32]) -> Level:
    guesses = np.full(len(history), END, np.int32)
    return Level(secrets, starts, history, guesses, np.zeros(len(secrets), np.uint8))


def _batches(level: Level) -> list[Nodes]:
    """Nodes in batches of like cost, the largest first, so that threads finish together."""
    sizes = np.diff(level.starts)
    nodes = np.argsort(-sizes)
    share = (np.cumsum(sizes[nodes]) - 1) * _BATCHES // len(level.secrets)
    cuts = [0, *np.flatnonzero(np.diff(share)) + 1, len(nodes)]
    return [nodes[start:end] for start, end in itertools.pairwise(cuts)]


def _next_level(level: Level, classes: int) -> Level:
    """Drop the secrets that were just found, and make a node of each remaining part."""
    nodes = np.repeat(np.arange(len(level.guesses)), np.diff(level.starts))
    unsolved = level.classes != classes - 1
    parts = (nodes * classes + level.classes)[unsolved]
    order = np.argsort(parts, kind="stable")
    parts = parts[order]
    starts = np.flatnonzero(np.diff(parts, prepend=-1, append=-1))
    parents = parts[starts[:-1]] // classes
    history = np.column_stack([level.history[parents], level.guesses[parents]])
    return _new_level(
        level.secrets[unsolved][order], starts if len(parts) else np.zeros(1, np.int64), history
    )


def _progress(level: Level) -> Progress:
    done = np.diff(level.starts)[level.guesses != END].sum()
    return Progress(f"Choosing guess {level.history.shape[1] + 1}", done / len(level.secrets))
