"""A game as it is saved: its rules, its secret and its moves."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from mastermind.core.game import Game
from mastermind.core.ids import GameId
from mastermind.core.pegs import Code
from mastermind.core.players import Codemaker
from mastermind.core.protocols import ICodemaker, Status


@dataclass(frozen=True)
class SavedGame:
    """One game. Against the adversary, `secret` is some code that fits every row so far."""

    id: GameId
    secret: Code
    guesses: tuple[Code, ...] = ()
    status: Status = Status.PLAYING
    hints: int = 0
    in_record: bool = True
    daily: date | None = None
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    number: int | None = None
    """Its place in the store, once it has one."""

    @property
    def is_adversary(self) -> bool:
        """Is this a game against the codemaker that commits to no secret?"""
        return self.id.secret is None

    def replay(self, codemaker: ICodemaker | None = None) -> Game:
        """The game as it stands after the saved moves."""
        game = Game(codemaker or Codemaker(self.id.rules, secret=self.secret))
        for guess in self.guesses:
            game.submit(guess)
        if self.status is Status.ABANDONED:
            game.give_up()
        return game
