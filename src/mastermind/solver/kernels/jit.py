"""How kernels are compiled and cached."""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache

from mastermind.solver.waiting import has_had_to_compile

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without Numba's runtime and its reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

as_int = cast(Callable[[Any], int], np.int64)
"""A plain signed integer. Numba types literals apart, and unsigned with signed as a float."""
as_bool = cast(Callable[[Any], bool], np.bool_)

_FOLDER = Path(__file__).parent
_SOURCES = [
    *sorted(_FOLDER.glob("*.py")),
    _FOLDER.parent / "space.py",
    _FOLDER.parent / "measures.py",
]
_FINGERPRINT = zlib.crc32(b"".join(source.read_bytes() for source in _SOURCES))


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, without the quarter second that it spends getting ready to compile."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            if compiled := self._load_overload(signature, context):
                return compiled
        has_had_to_compile.set()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            super().save_overload(signature, compiled)


def entry(function: Function) -> Function:
    """Compile a kernel that Python calls, on first use, and keep it on disk."""
    # Numba's cache goes by name, and notices changes only in the function's own file.
    function.__qualname__ += f"_{_FINGERPRINT:08x}"
    dispatcher = _compile(function)
    # With no folder to write to, it is compiled in every process.
    with suppress(RuntimeError):
        dispatcher._cache = _QuickCache(function)
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return cast(Function, _compile(function, no_cpython_wrapper=True))


def inlined(function: Function) -> Function:
    """Like `kernel`, for a function so hot that passing its arrays would cost more than it does."""
    return cast(Function, _compile(function, no_cpython_wrapper=True, forceinline=True))


def _compile(function: Callable[..., Any], **options: bool) -> Any:
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    resolve = dispatcher.get_call_template

    # Left alone, Numba compiles a callee again for each width of integer and for each literal.
    def resolve_with_plain_integers(kinds: Any, keywords: Any) -> Any:
        plain = [numba.int64 if isinstance(kind, numba.types.Integer) else kind for kind in kinds]
        return resolve(plain, keywords)

    dispatcher.get_call_template = resolve_with_plain_integers
    return dispatcher
