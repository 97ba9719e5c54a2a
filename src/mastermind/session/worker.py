"""The coach's process: it takes pickled jobs on standard input, and answers on standard output."""

import os
import pickle
import queue
import sys
import threading
from typing import Any

from mastermind.coach import hinting, reviewing


def main() -> None:
    """Do jobs, one after another, until the game goes away."""
    jobs: queue.SimpleQueue[tuple[str, tuple[Any, ...]]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[jobs], daemon=True).start()
    while True:
        name, arguments = jobs.get()
        try:
            _send("result", _JOBS[name](*arguments))
        except Exception as error:
            _send("error", error)


def _listen(jobs: queue.SimpleQueue[Any]) -> None:
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        # However the game ended, nothing is left running, even in the middle of a job.
        os._exit(0)


def _send(kind: str, value: object) -> None:
    sys.stdout.buffer.write(pickle.dumps((kind, value)))
    sys.stdout.buffer.flush()


_JOBS: dict[str, Any] = {
    "warm up": hinting.warm_up,
    "hint": hinting.give_quick_hint,
    "optimum": hinting.quick_optimum,
    "review": lambda rules, rows: reviewing.review_rows(
        rules, rows, lambda stage, _: _send("stage", stage)
    ),
}

if __name__ == "__main__":
    main()
