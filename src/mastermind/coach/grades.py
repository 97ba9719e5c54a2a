"""A game's review, and how it is put into words."""

import math
from dataclasses import dataclass
from typing import Literal

from mastermind.coach.advice import (
    Hint,
    Method,
    Precision,
    describe_count,
    describe_remaining,
    describe_suspects,
)
from mastermind.core.errors import MastermindError
from mastermind.core.pegs import Code
from mastermind.core.rules import counted
from mastermind.core.scoring import Feedback

_GOOD, _INACCURATE = 0.15, 0.4
_VERDICTS = ((0.05, "excellent"), (_GOOD, "good"), (_INACCURATE, "inaccurate"), (0.9, "a mistake"))
_UNUSUAL = 1.25
"""A response is lucky or unlucky when it leaves this many times fewer or more codes than usual."""


class NothingFitsError(MastermindError):
    """The rows contradict each other, so they cannot be graded. `hint` names the suspects."""

    def __init__(self, hint: Hint) -> None:
        super().__init__(hint)
        self.hint = hint

    def __str__(self) -> str:
        return "\n".join([describe_remaining(self.hint), *describe_suspects(self.hint)])


@dataclass(frozen=True)
class Move:
    """One row, graded. `loss` is how many more guesses it costs on average than `best`."""

    guess: Code
    feedback: Feedback
    before: int
    remaining: int
    usual: float
    """The candidates that this guess leaves on average."""
    best: Code
    loss: float
    method: Method
    precision_before: Precision = "exact"
    precision: Precision = "exact"
    """Whether `before` and `remaining` are exact."""
    reason: str | None = None

    @property
    def verdict(self) -> str:
        """The move's quality in a word or two."""
        if not self.loss:
            return "best move" if self.method == "exact" else "looks best"
        return next((word for limit, word in _VERDICTS if self.loss < limit), "wasted")

    @property
    def luck(self) -> Literal["lucky", "usual", "unlucky"]:
        """Whether the response left fewer or more candidates than this guess usually does."""
        if "at least" in (self.precision_before, self.precision):
            return "usual"
        is_early_win = self.feedback.exact == len(self.guess) and self.before > 1
        if is_early_win or self.remaining * _UNUSUAL <= self.usual:
            return "lucky"
        return "unlucky" if self.remaining >= self.usual * _UNUSUAL else "usual"


@dataclass(frozen=True)
class Review:
    """Every move of a game."""

    moves: tuple[Move, ...]

    @property
    def loss(self) -> float:
        """The guesses that all the moves together gave away."""
        return sum(move.loss for move in self.moves)

    @property
    def skill(self) -> str:
        """A line on how well the game was played."""
        best = f"{sum(not move.loss for move in self.moves)} of {counted(len(self.moves), 'turn')}"
        is_exact = all(move.method == "exact" for move in self.moves)
        given = f"{'' if is_exact else 'about '}{format_loss(self.loss)} guesses"
        cost = f"; the rest gave away {given}" if self.loss else ""
        return f"Skill: {'the best' if is_exact else 'what looks the best'} move on {best}{cost}."

    @property
    def luck(self) -> str:
        """A line on how kind the responses were."""
        lucky, unlucky = (
            sum(move.luck == kind for move in self.moves) for kind in ("lucky", "unlucky")
        )
        overall = "with you" if lucky > unlucky else "against you" if lucky < unlucky else "even"
        return f"Luck: {overall}; {counted(lucky, 'response')} better than usual, {unlucky} worse."


def format_loss(loss: float) -> str:
    """Two decimals, or as many as it takes to show that a small loss is not none."""
    return f"{loss:.{max(2, -math.floor(math.log10(loss or 1)))}f}"


def tone_of(move: Move) -> Literal["green", "yellow", "red"]:
    """The color that goes with a move's verdict."""
    return "green" if move.loss < _GOOD else "yellow" if move.loss < _INACCURATE else "red"


def describe_grade(move: Move) -> str:
    """The verdict, with the loss and the better move."""
    method = "" if move.method == "exact" else f" ({move.method})"
    if not move.loss:
        return f"{move.verdict.capitalize()}{method}."
    loss = f"loses {format_loss(move.loss)} guesses{method}"
    better = f"{move.best.names} looked better" if method else f"Best was {move.best.names}"
    return f"{move.verdict.capitalize()}: {loss}. {better}."


def describe_progress(move: Move) -> str:
    """The candidates before and after, and the luck."""
    before = describe_count(move.before, move.precision_before)
    counts = f"{before} to {describe_count(move.remaining, move.precision)}"
    if move.luck == "usual":
        return f"Candidates: {counts}."
    if move.feedback.exact == len(move.guess):
        return f"Candidates: {counts}. Lucky: it was the code."
    usual = f"{move.usual:.1f}" if move.usual < 10 else f"{move.usual:,.0f}"
    return f"Candidates: {counts}. {move.luck.capitalize()}: it usually leaves {usual}."
