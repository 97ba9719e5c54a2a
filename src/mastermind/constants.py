"""The numbers and pieces of the standard game."""

from typing import Final

from mastermind.core.pegs import Color, KeyPeg
from mastermind.core.rules import Rules

__all__ = ["CODE_COLORS", "COLORS", "MAX_ATTEMPTS", "MAX_PEGS", "RESPONSE_COLORS"]

COLORS: Final = Rules().colors
MAX_PEGS: Final = Rules().pegs
MAX_ATTEMPTS: Final = Rules().attempts
CODE_COLORS: Final = tuple(Color)[:COLORS]
RESPONSE_COLORS: Final = tuple(KeyPeg)
