"""What is known about the sets met so far, in a table of fixed size that threads share.

A set is known by a 128-bit hash. An entry is three words: each half of the hash XOR the data, and
the data. An entry torn by two writers then matches no set, so no lock is needed.
"""

import numpy as np
from numpy.typing import NDArray

from mastermind.solver.codes import Indexes
from mastermind.solver.kernels.jit import inlined

Key = tuple[int, int]

UNSOLVED = -1
"""In place of a guess: the total beside it is only a lower bound."""


@inlined
def key_of(tags: NDArray[np.int64], members: Indexes, salt: int) -> Key:
    """Hash a set, from two random tags for each code. The last tags serve for the salt."""
    first, second = salt * tags[-1, 0], salt * tags[-1, 1]
    for member in members:
        first ^= tags[np.uint32(member), 0]
        second ^= tags[np.uint32(member), 1]
    return first, second


@inlined
def recall(table: NDArray[np.int64], key: Key) -> tuple[int, int]:
    """A set's total and best guess. A total of 0 means that nothing is known."""
    slot = key[0] & len(table) - 1
    data = table[slot, 2]
    if table[slot, 0] ^ data == key[0] and table[slot, 1] ^ data == key[1]:
        return data >> 32, (data & 0xFFFFFFFF) - 1
    return 0, UNSOLVED


@inlined
def note(table: NDArray[np.int64], key: Key, total: int, guess: int) -> None:
    """Record a set, in place of whichever had its slot."""
    slot, data = key[0] & len(table) - 1, total << 32 | guess + 1
    table[slot, 0], table[slot, 1], table[slot, 2] = key[0] ^ data, key[1] ^ data, data
