"""Hints in steps, so that a small one spoils nothing."""

from concurrent.futures import Future
from dataclasses import dataclass

from mastermind.coach.advice import Hint, describe_guess, describe_remaining
from mastermind.coach.clashes import find_clash
from mastermind.core.draft import Draft
from mastermind.core.pegs import Code
from mastermind.core.scoring import Row
from mastermind.session.coaching import Coach
from mastermind.session.session import Session

STEPS = 3


@dataclass(frozen=True)
class HintStep:
    """What to tell the player. The last step also has the guess."""

    number: int
    text: str
    guess: Code | None = None

    def __str__(self) -> str:
        return f"Hint {self.number} of {STEPS}: {self.text}"


class Hints:
    """How many codes fit; then something certain; then the guess. Each move starts again."""

    def __init__(self, session: Session, coach: Coach) -> None:
        self._session, self._coach = session, coach
        self._rows: tuple[Row, ...] | None = None
        self._hint: Future[Hint] = Future()
        self._given = 0

    def prepare(self) -> Future[Hint]:
        """Have the coach look at the position, unless it already has."""
        game = self._session.game
        has_failed = self._hint.done() and (self._hint.exception() or not self._hint.result().guess)
        if self._rows != game.rows or has_failed:
            self._rows, self._given = game.rows, 0
            self._hint = self._coach.hint(game.rules, game.rows)
        return self._hint

    def next_step(self, draft: Draft) -> HintStep:
        """Once `prepare`'s future is done: the next step, which goes in the game's record."""
        hint = self._hint.result()
        if self._given < STEPS and hint.guess:
            self._session.count_hint()
            self._given += 1
        if self._given <= 1:
            return HintStep(1, describe_remaining(hint))
        if self._given == STEPS:
            return HintStep(STEPS, describe_guess(hint), hint.guess)
        if clash := find_clash(draft.holes, self._session.game.rows):
            return HintStep(2, f"Your pegs so far cannot be right: {clash}.")
        return HintStep(2, hint.facts[0] if hint.facts else "Nothing simple is certain yet.")
