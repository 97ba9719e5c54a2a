"""The digit game in its simplest form: strings in, counts out."""

from mastermind.core.players import Codemaker
from mastermind.core.rules import Rules
from mastermind.core.scoring import Feedback


class MMGame:
    """Guess a string of `pegs` digits from 0 to `colors - 1`, with repeats and no limit."""

    def __init__(
        self,
        pegs: int = 4,
        colors: int = 6,
        *,
        solution: str | None = None,
        seed: int | None = None,
    ) -> None:
        self._rules = Rules(pegs, colors, attempts=0, repeats="always", digits=True)
        self._codemaker = Codemaker(self._rules, secret=solution, seed=seed)
        self._feedback = Feedback(0, 0)
        self._num_guesses = 0
        self._is_game_over = False

    @property
    def solution(self) -> str:
        """The string to be guessed."""
        return str(self._codemaker.secret_code)

    @property
    def num_guesses(self) -> int:
        """How many well-formed guesses have been made."""
        return self._num_guesses

    @property
    def is_game_over(self) -> bool:
        """Has the solution been guessed?"""
        return self._is_game_over

    def guess(self, text: str) -> bool:
        """Make `text` the current guess if it is well formed, and say whether it was."""
        if not isinstance(text, str) or len(text) != self._rules.pegs:
            return False
        if not set(text) <= set(str(self._rules.symbols)):
            return False
        self._feedback = self._codemaker.check_attempted_code(text)
        self._num_guesses += 1
        self._is_game_over |= text == self.solution
        return True

    def num_complete(self) -> int:
        """How many digits of the current guess are right, and in the right place."""
        return self._feedback.exact

    def num_partial(self) -> int:
        """How many digits of the current guess are right, but in a wrong place."""
        return self._feedback.misplaced
