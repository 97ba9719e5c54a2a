"""Getting the exact search ready in the background, so that no hint has to wait for a compiler."""

import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from mastermind.core.numbering import MOST_LISTED
from mastermind.core.rules import Rules
from mastermind.solver.waiting import has_had_to_compile, in_background, run_kernels

if TYPE_CHECKING:
    from mastermind.solver.engine import Engine

_MEMO_MEGABYTES = 64
_COMPILE_SECONDS = 120


def search_if_ready(rules: Rules) -> "Engine | None":
    """The search for these rules, unless they are too large or it is still being compiled."""
    loading = _start_loading(rules)
    while not has_had_to_compile.is_set() and wait([loading], 0.01).not_done:
        pass
    return loading.result() if loading.done() else None


def wait_for_search(rules: Rules, say: Callable[[str], None] = lambda _: None) -> "Engine | None":
    """The search for these rules, however long it takes, unless they are too large."""
    return run_kernels(_start_loading(rules).result, say)


def finish_compiling_elsewhere(rules: Rules, marker: Path) -> bool:
    """Before a short command exits: if it began to compile, have another process see that through.

    Otherwise someone who only ever asks for hints would never get exact ones. The marker file
    keeps a run of commands from starting a compiler each.
    """
    if (
        not has_had_to_compile.is_set()
        or rules.guess_count > MOST_LISTED
        or _start_loading(rules).done()
    ):
        return False
    with suppress(OSError):
        if not marker.exists() or time.time() - marker.stat().st_mtime > _COMPILE_SECONDS:
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch()
            nowhere = subprocess.DEVNULL
            subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=nowhere,
                stdout=nowhere,
                stderr=nowhere,
            )
    return True


@lru_cache(maxsize=1)
def _start_loading(rules: Rules) -> "Future[Engine | None]":
    def load() -> "Engine | None":
        if rules.guess_count > MOST_LISTED:
            return None
        import numpy as np

        from mastermind.solver.engine import Engine, Goal

        return Engine(Goal(rules, memory=_MEMO_MEGABYTES), np.zeros(1, np.uint8)).loaded()

    return in_background(load)


if __name__ == "__main__":
    wait_for_search(Rules())
