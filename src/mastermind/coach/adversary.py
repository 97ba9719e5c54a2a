"""A codemaker that commits to no secret."""

from collections.abc import Iterable

import numpy as np

from mastermind.core.numbering import require_listable
from mastermind.core.pegs import Code, CodeLike, KeyPeg
from mastermind.core.rules import Rules
from mastermind.core.scoring import Feedback, Row
from mastermind.solver import codes


class Adversary:
    """Gives whichever true answer leaves the most candidates.

    `answered` are the rows of a saved game. Their guesses come again, and get the same answers.
    """

    def __init__(self, rules: Rules, answered: Iterable[Row] = ()) -> None:
        require_listable(rules, "the adversary")
        self.rules = rules
        self.generate_secret_code()
        self._promised = iter(answered)

    @property
    def secret_code(self) -> Code:
        """Some code that fits every answer so far."""
        return codes.to_code(self.rules, self._candidates[0])

    def generate_secret_code(self) -> Code:
        """Start afresh, with every code possible."""
        self._candidates = codes.all_secrets(self.rules)
        self._promised = iter(())
        self.codemaker_response: tuple[KeyPeg, ...] = ()
        return self.secret_code

    def check_attempted_code(self, attempt: CodeLike) -> Feedback:
        """Answer an attempt."""
        guess = self.rules.parse(attempt)
        row = next(self._promised, None)
        if row is None:
            # Ties go to the first class, which has the fewest matches and is never the win.
            largest = np.bincount(codes.classes_against(guess, self._candidates)).argmax()
            row = Row(guess, codes.feedback_of(int(largest), self.rules.pegs))
        self._candidates = codes.narrow(self._candidates, [row])
        self.codemaker_response = row.feedback.key_pegs
        return row.feedback
