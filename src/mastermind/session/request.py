"""Which game a player is asking for, and whether that means a saved one or a new one."""

from dataclasses import dataclass, replace
from datetime import date

from mastermind.core.errors import MastermindError, quoted
from mastermind.core.ids import GameId
from mastermind.core.numbering import require_listable, secret_at
from mastermind.core.pegs import Code
from mastermind.core.players import Codemaker
from mastermind.core.rules import Rules
from mastermind.session.autosave import Autosave
from mastermind.storage.saved import SavedGame


def parse_day(text: str) -> date:
    """Read the date of a daily game."""
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise MastermindError(f"{quoted(text)} is not a date such as 2027-01-31") from None


@dataclass(frozen=True)
class Request:
    """A player's wishes. With none, the unfinished game is picked up."""

    rules: Rules | None = None
    secret: Code | None = None
    seed: int | None = None
    game_id: GameId | None = None
    daily: date | None = None
    two_player: bool = False
    """The front end asks for the secret, and puts it in `secret`."""
    adversary: bool = False
    reveal: bool = False
    new: bool = False
    usual_rules: Rules = Rules()
    """For an ordinary new game when no rules are asked for."""

    def __post_init__(self) -> None:
        if self.game_id and self.rules and self.rules != self.game_id.rules:
            raise MastermindError(f"that id carries its own rules: {self.game_id.rules}")
        if self.adversary or (self.game_id and self.game_id.secret is None):
            require_listable(self.game_rules, "the adversary")
            if self.reveal:
                raise MastermindError("the adversary has no secret to reveal")

    @property
    def game_rules(self) -> Rules:
        """The rules that a new game gets."""
        if self.game_id:
            return self.game_id.rules
        # A secret, a seed and a day mean the same game to everyone, whatever they usually play.
        is_particular = self.secret or self.seed is not None or self.daily or self.adversary
        return self.rules or (Rules() if is_particular else self.usual_rules)

    def find(self, autosave: Autosave) -> SavedGame:
        """The saved game that this asks for, or else a new one."""
        game = self._resumable(autosave) or self._new_game()
        # The same id is the same game, so a daily one that came by id is the daily one still.
        return replace(game, daily=self.daily or game.daily)

    def _resumable(self, autosave: Autosave) -> SavedGame | None:
        if self.new:
            return None
        if self.daily:
            return autosave.latest(self._new_id())
        if self.game_id:
            return autosave.latest(self.game_id, finished=False)
        if self.rules or self.secret or self.seed is not None or self.adversary:
            return None
        return autosave.latest(finished=False)

    def _new_game(self) -> SavedGame:
        game_id = self._new_id()
        return SavedGame(
            game_id, game_id.secret or secret_at(game_id.rules, 0), in_record=self.secret is None
        )

    def _new_id(self) -> GameId:
        rules = self.game_rules
        if self.game_id:
            return self.game_id
        if self.daily:
            return GameId.daily(rules, self.daily)
        if self.adversary:
            return GameId.fresh(rules, None)
        secret = Codemaker(rules, secret=self.secret, seed=self.seed).secret_code
        if self.seed is None:
            return GameId.fresh(rules, secret)
        return GameId.seeded(rules, secret, self.seed)
