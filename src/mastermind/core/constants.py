"""The numbers and pieces of the standard game."""

from typing import Final

from mastermind.core.pegs import Color, KeyPeg

__all__ = ["CODE_COLORS", "COLORS", "MAX_ATTEMPTS", "MAX_PEGS", "RESPONSE_COLORS"]

COLORS: Final = 8
MAX_PEGS: Final = 4
MAX_ATTEMPTS: Final = 10
CODE_COLORS: Final = tuple(Color)[:COLORS]
RESPONSE_COLORS: Final = tuple(KeyPeg)
