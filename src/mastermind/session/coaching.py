"""The coach, kept in a process of its own.

Loading and compiling the solver then cannot delay a prompt, freeze a window, or hold up an exit.
"""

import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from mastermind.core.errors import MastermindError
from mastermind.core.rules import Rules
from mastermind.core.scoring import Row

if TYPE_CHECKING:
    from mastermind.coach import Hint, Review

_WARM_UP_DELAY = 0.3
"""Long enough for the first prompt to be up, and for a script's game to be over."""
_LOADING, _THINKING = "Waiting for the solver to load", "Thinking"


class Coach:
    """Answers come as futures. `stage` says what the one at the front is waiting for."""

    def __init__(self) -> None:
        self.stage = _LOADING
        self._process: subprocess.Popen[bytes] | None = None
        self._waiting: deque[Future[Any]] = deque()
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None

    def warm_up(self, rules: Rules) -> None:
        """Get ready, shortly, for hints under these rules."""
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(_WARM_UP_DELAY, self._ask, ["warm up", rules])
        self._timer.daemon = True
        self._timer.start()

    def hint(self, rules: Rules, rows: Sequence[Row]) -> "Future[Hint]":
        """A hint for these rows."""
        return self._ask("hint", rules, tuple(rows))

    def review(self, rules: Rules, rows: Sequence[Row]) -> "Future[Review]":
        """A review of these rows."""
        return self._ask("review", rules, tuple(rows))

    def optimum(self, rules: Rules) -> Future[int | None]:
        """The least total over all secrets, if that is quick to prove."""
        return self._ask("optimum", rules)

    def close(self) -> None:
        """Stop the process at once. Another starts if more is asked."""
        if self._timer:
            self._timer.cancel()
        with self._lock:
            if self._process:
                self._process.kill()
            self._process = None

    def _ask(self, job: str, *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        with self._lock:
            if self._process is None:
                self._process = self._start()
            self._waiting.append(future)
            # If the process has died, the listener fails the future.
            with suppress(OSError):
                assert self._process.stdin
                self._process.stdin.write(pickle.dumps((job, arguments)))
                self._process.stdin.flush()
        return future

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            # -P: a file in the working folder must not be able to stand in for a module.
            [sys.executable, "-P", "-m", "mastermind.session.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.stage, self._waiting = _LOADING, deque()
        threading.Thread(target=self._listen, args=[process, self._waiting], daemon=True).start()
        return process

    def _listen(self, process: subprocess.Popen[bytes], waiting: deque[Future[Any]]) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError), process:
            while process.stdout:
                kind, value = pickle.load(process.stdout)
                self.stage = value if kind == "stage" else _THINKING
                if kind == "result":
                    waiting.popleft().set_result(value)
                elif kind == "error":
                    is_explained = isinstance(value, MastermindError)
                    waiting.popleft().set_exception(
                        value if is_explained else MastermindError(f"the coach failed: {value!r}")
                    )
        with self._lock:
            if self._process is process:
                self._process = None
        for future in waiting:
            future.set_exception(
                MastermindError("the coach stopped before it could answer; ask again")
            )
