"""The pieces: code pegs, key pegs, and a code."""

from collections.abc import Iterable
from enum import Enum, IntEnum
from typing import Self

from mastermind.core.errors import MalformedCodeError, quoted

KEYS = "BKOWYRGPCVMS"
DIGITS = "0123456789"


class Color(IntEnum):
    """The color of a code peg. A game of n colors uses the first n."""

    BLUE = 0
    BLACK = 1
    ORANGE = 2
    WHITE = 3
    YELLOW = 4
    RED = 5
    GREEN = 6
    PINK = 7
    CYAN = 8
    VIOLET = 9
    MAROON = 10
    SILVER = 11

    @property
    def key(self) -> str:
        """The letter that stands for this color."""
        return KEYS[self]

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Color.{self.name}"


class KeyPeg(Enum):
    """A peg of the response: RED for an exact match, WHITE for a misplaced one."""

    RED = "exact"
    WHITE = "misplaced"

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"KeyPeg.{self.name}"


def key_of(peg: int) -> str:
    """The one character that stands for a peg: a color's key, or the digit."""
    return KEYS[peg] if type(peg) is Color else str(peg)


_PEG_BY_KEY = {key_of(peg): peg for peg in (*Color, *range(len(DIGITS)))}


class Code(tuple[int, ...]):
    """A row of pegs: a tuple of `Color`s, or of plain integers in a digit game.

    `Code("BKOW")` undoes `str(code)`. For text as people type it, use `Rules.parse`.
    """

    __slots__ = ()

    def __new__(cls, pegs: str | Iterable[int] = ()) -> Self:
        if not isinstance(pegs, str):
            return super().__new__(cls, pegs)
        if not set(pegs) <= _PEG_BY_KEY.keys():
            raise MalformedCodeError(f"{quoted(pegs)} is not a string of keys or digits")
        return super().__new__(cls, map(_PEG_BY_KEY.__getitem__, pegs))

    @property
    def names(self) -> str:
        """The code as it is said aloud: `BLUE BLACK ORANGE WHITE`, or `5300`."""
        return " ".join(map(str, self)) if self and isinstance(self[0], Color) else str(self)

    def __str__(self) -> str:
        return "".join(map(key_of, self))

    def __repr__(self) -> str:
        return f"Code({str(self)!r})"


CodeLike = str | Iterable[int | str]
"""A code, its text as people type it, or its pegs one by one."""
