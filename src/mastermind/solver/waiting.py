"""Waiting for work on other threads, without going deaf to Ctrl-C."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import NDArray

Result = TypeVar("Result")

POLL_SECONDS = 0.1
COMPILING = "Compiling the solver, once only"

has_had_to_compile = threading.Event()
"""Set when a kernel is not in the cache, so that the wait will be seconds, not tenths."""


class Stopped(Exception):
    """A kernel's stop flag was raised, so there is no result."""


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Run `work` on a thread that does not hold up the process's exit."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def patiently(work: Callable[[], Result], meanwhile: Callable[[], None]) -> Result:
    """Do work on another thread, calling `meanwhile` on this one until it is done.

    On the main thread, a kernel or LLVM would hold Ctrl-C back for seconds, or swallow it.
    """
    future = in_background(work)
    while wait([future], POLL_SECONDS).not_done:
        meanwhile()
    return future.result()


def run_kernels(work: Callable[[], Result], say: Callable[[str], None] = lambda _: None) -> Result:
    """Do work that calls kernels, and say so if it turns out to mean compiling them."""
    return patiently(work, lambda: say(COMPILING) if has_had_to_compile.is_set() else None)


@contextmanager
def stopping_after(seconds: float, stop: "NDArray[uint8]") -> Iterator[None]:
    """Raise a kernel's stop flag if the block takes this long, and lower it afterwards."""
    # With no time at all, the kernel must not get to race the timer's thread.
    stop.fill(seconds <= 0)
    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), stop.fill, [1])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        stop.fill(0)
