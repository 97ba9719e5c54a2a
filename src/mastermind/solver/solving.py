"""The way in to the solver: check what is asked for, and start the right kind of work."""

import os
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

from mastermind.core.errors import MastermindError, quoted
from mastermind.core.numbering import require_listable
from mastermind.core.rules import Rules
from mastermind.solver.solution import Progress, Solution

STRATEGIES = ("minimax", "parts", "expected", "entropy", "optimal")
MOST_THREADS = 1024


def solve(
    rules: Rules,
    strategy: str = "entropy",
    *,
    max_guesses: int | None = None,
    width: int | None = None,
    threads: int | None = None,
    memory: int = 512,
    checkpoints: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Solution:
    """Build a strategy for every secret. `rules.attempts` plays no part.

    For "optimal" only: `max_guesses` limits the worst case; `width` tries only that many guesses
    at each node; `memory` caps the memo, in megabytes; `checkpoints` is a folder in which an
    unfinished search is saved and found again; and `executor` takes the place of the thread pool,
    with `threads` subproblems handed out at a time.
    """
    if strategy not in STRATEGIES:
        raise MastermindError(
            f"no strategy is called {quoted(strategy)}: use {', '.join(STRATEGIES)}"
        )
    numbers = {
        "guess limit": max_guesses,
        "width": width,
        "thread count": threads,
        "memory": memory,
    }
    for name, number in numbers.items():
        if number is not None and (type(number) is not int or number < 1):
            raise MastermindError(f"the {name} must be at least 1, not {quoted(number)}")
    if threads and threads > MOST_THREADS:
        raise MastermindError(f"the thread count must be at most {MOST_THREADS}, not {threads}")
    if strategy != "optimal" and (max_guesses or width):
        raise MastermindError(
            f"a guess limit or a width needs the optimal strategy, not {strategy}"
        )
    require_listable(rules, "solving whole")
    threads, report = threads or _core_count(), progress or (lambda _: None)

    if strategy != "optimal":
        from mastermind.solver.greedy import build

        return build(rules, strategy, threads, report)

    from mastermind.solver.engine import Goal
    from mastermind.solver.search import Search

    goal = Goal(rules, width or 0, max_guesses or 0, memory)
    folder = None if checkpoints is None else Path(checkpoints)
    with ThreadPoolExecutor(threads) as pool:
        return Search(goal, executor or pool, threads, folder, report).run()


def _core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
