"""What a game asks of its players. Any object with these members can play."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol, runtime_checkable

from mastermind.core.pegs import Code, CodeLike, KeyPeg
from mastermind.core.scoring import Feedback, Row


class Status(StrEnum):
    """How a game stands. A game is abandoned when the codebreaker gives up."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


@runtime_checkable
class ICodemaker(Protocol):
    """Holds the secret and answers attempts."""

    @property
    def secret_code(self) -> Code:
        """The secret."""

    @property
    def codemaker_response(self) -> Sequence[KeyPeg]:
        """The key pegs for the latest attempt."""

    def generate_secret_code(self) -> Code:
        """Choose a new secret, and return it."""

    def check_attempted_code(self, attempt: CodeLike) -> Feedback:
        """Answer an attempt."""


@runtime_checkable
class ICodebreaker(Protocol):
    """Makes attempts."""

    def get_codebreaker_attempt(self) -> CodeLike | None:
        """The next attempt, or None when there are no more."""

    def check_code(self, attempt: CodeLike) -> bool:
        """Is this a legal attempt?"""


@runtime_checkable
class IGame(Protocol):
    """Takes turns between the two players."""

    @property
    def attempt(self) -> int:
        """How many attempts have been made."""

    @property
    def rows(self) -> tuple[Row, ...]:
        """The attempts so far, with their feedback."""

    @property
    def status(self) -> Status:
        """How the game stands."""

    def submit(self, attempt: CodeLike) -> Feedback:
        """Make one move."""

    def play(self) -> Status:
        """Play to the end."""
