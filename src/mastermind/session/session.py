"""One game in progress: every move is saved before it is answered."""

from dataclasses import replace
from typing import Self

from mastermind.core.errors import MastermindError
from mastermind.core.game import Game
from mastermind.core.pegs import Code, CodeLike
from mastermind.core.players import Codemaker
from mastermind.core.protocols import Status
from mastermind.core.scoring import Row
from mastermind.session.autosave import Autosave
from mastermind.session.request import Request
from mastermind.storage.saved import SavedGame


class BehindError(MastermindError):
    """Another process moved this game on. The session has caught up, and the move was not made."""


class Session:
    """A `Game`, with its saved form if it has one."""

    def __init__(
        self, game: Game, saved: SavedGame | None = None, autosave: Autosave | None = None
    ) -> None:
        self.game = game
        self.saved = saved
        self.is_resumed = bool(saved and saved.number)
        self.is_revealed = False
        self._autosave = autosave or Autosave(enabled=False)

    @classmethod
    def start(cls, request: Request, autosave: Autosave) -> Self:
        """Resume the game that `request` asks for, or begin it."""
        saved = request.find(autosave)
        if request.reveal and saved.is_adversary:
            raise MastermindError("the adversary has no secret to reveal")
        session = cls(_replay(saved), saved, autosave)
        session.is_revealed = request.reveal
        # Otherwise a game is saved from its first move, so that a look leaves no empty game.
        if not session.is_over and (request.reveal or request.two_player):
            session._save(out_of_record=True)
        return session

    @property
    def is_over(self) -> bool:
        """Has the game ended?"""
        return self.game.status is not Status.PLAYING

    @property
    def is_saved(self) -> bool:
        """Can this game be picked up later?"""
        return bool(self.saved and self.saved.number) and self._autosave.is_working

    @property
    def secret(self) -> Code | None:
        """The secret, once the player may see it."""
        if self.is_over or self.is_revealed:
            return self.game.rules.parse(self.game.codemaker.secret_code)
        return None

    def submit(self, guess: CodeLike) -> Row:
        """Make a move and save it."""
        self.game.submit(guess)
        self._save()
        return self.game.rows[-1]

    def give_up(self) -> None:
        """End the game, and save that."""
        self.game.give_up()
        self._save()

    def count_hint(self) -> None:
        """Put a hint in the game's record."""
        self._save(hints=1)

    def another(self, *, two_player: bool = False) -> Request:
        """A request for a new game of the same kind."""
        adversary = bool(self.saved and self.saved.is_adversary)
        return Request(self.game.rules, two_player=two_player, adversary=adversary)

    def retry(self, move: int) -> "Session":
        """An unsaved game with the same secret, stopped just before move number `move`."""
        game = Game(Codemaker(self.game.rules, secret=self.game.codemaker.secret_code))
        for row in self.game.rows[: move - 1]:
            game.submit(row.guess)
        return Session(game)

    def _save(self, *, hints: int = 0, out_of_record: bool = False) -> None:
        if self.saved is None:
            return
        now = replace(
            self.saved,
            secret=self.game.codemaker.secret_code,
            guesses=tuple(row.guess for row in self.game.rows),
            status=self.game.status,
            hints=self.saved.hints + hints,
            in_record=self.saved.in_record and not out_of_record,
        )
        self.saved, is_saved = self._autosave.save(now, before=self.saved)
        if not is_saved:
            self.game = _replay(self.saved)
            raise BehindError(
                "this game has moved on in another terminal or window, so that did not count; "
                "here is the game as it stands"
            )


def _replay(saved: SavedGame) -> Game:
    if not saved.is_adversary:
        return saved.replay()
    from mastermind.coach.adversary import Adversary

    return saved.replay(Adversary(saved.id.rules, answered=saved.replay().rows))
