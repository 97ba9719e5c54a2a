"""Mastermind for Gymnasium. Importing this module registers `Mastermind-v0`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'Gymnasium comes with the "gym" extra: pip install ".[gym]"'
    ) from error

from mastermind.bots import MOST_GUESSES
from mastermind.core.errors import GameOverError, MastermindError
from mastermind.core.game import Game
from mastermind.core.numbering import secret_at
from mastermind.core.players import Codemaker
from mastermind.core.protocols import Status
from mastermind.core.rules import Rules

__all__ = ["MastermindEnv"]

Numbers = NDArray[np.int64]
_EMPTY = -1


class MastermindEnv(gymnasium.Env[Numbers, Numbers]):
    """An action is a guess: a color's number for each peg. The observation is the board.

    It has a row for each attempt: the pegs, then exact, then misplaced; -1 where empty.
    Each guess that does not win earns -1. An illegal guess uses its row and gets no feedback.
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, rules: Rules | str = Rules(), render_mode: str | None = None) -> None:
        self.rules = Rules.preset(rules) if isinstance(rules, str) else rules
        self.render_mode = render_mode
        pegs, colors = self.rules.pegs, self.rules.colors
        highest = np.tile(
            [colors - 1] * pegs + [pegs] * 2, (self.rules.attempts or MOST_GUESSES, 1)
        )
        self.action_space = gymnasium.spaces.MultiDiscrete([colors] * pegs)
        self.observation_space = gymnasium.spaces.Box(_EMPTY, highest, dtype=np.int64)
        self._board = np.full_like(highest, _EMPTY, np.int64)
        self._game: Game | None = None
        self._turn = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        """Draw a new secret."""
        super().reset(seed=seed)
        secret = secret_at(self.rules, int(self.np_random.integers(self.rules.secret_count)))
        self._game, self._turn = Game(Codemaker(self.rules, secret=secret)), 0
        self._board.fill(_EMPTY)
        return self._board.copy(), {}

    def step(self, action: Numbers) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        """Make a guess. `info` has "illegal" with the reason, and at the end "secret"."""
        game, pegs = self._game, self.rules.pegs
        if game is None:
            raise GameOverError("there is no game in progress: call reset()")
        if not self.action_space.contains(np.asarray(action)):
            raise MastermindError(
                f"an action is {pegs} whole numbers from 0 to {self.rules.colors - 1}"
            )
        info: dict[str, Any] = {}
        self._board[self._turn, :pegs] = action
        try:
            self._board[self._turn, pegs:] = game.submit(action)
        except MastermindError as error:
            info["illegal"] = str(error)
        self._turn += 1
        is_won, is_full = game.status is Status.WON, self._turn == len(self._board)
        is_truncated = is_full and not is_won and not self.rules.attempts
        if is_won or is_full:
            info["secret"], self._game = str(game.codemaker.secret_code), None
        return (
            self._board.copy(),
            0.0 if is_won else -1.0,
            (is_won or is_full) and not is_truncated,
            is_truncated,
            info,
        )

    def render(self) -> Any:
        """The rows so far, one a line."""
        if self.render_mode is None:
            return None
        keys, lines = str(self.rules.symbols), []
        for *pegs, exact, misplaced in self._board[: self._turn].tolist():
            feedback = "illegal" if exact == _EMPTY else f"{exact},{misplaced}"
            lines.append(f"{''.join(keys[peg] for peg in pegs)}={feedback}\n")
        return "".join(lines)


gymnasium.register("Mastermind-v0", entry_point=f"{__name__}:MastermindEnv")
