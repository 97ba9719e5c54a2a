"""Saving that never gets in the way of playing."""

from mastermind.core.ids import GameId
from mastermind.storage.database import StoreError
from mastermind.storage.saved import SavedGame
from mastermind.storage.store import Store


class Autosave:
    """The store, for as long as it works. After a failure, games go on unsaved."""

    def __init__(self, *, enabled: bool = True) -> None:
        self._store: Store | None = None
        self._warning: str | None = None
        try:
            self._store = Store(create=True) if enabled else None
        except StoreError as error:
            self._fail(error)

    @property
    def is_working(self) -> bool:
        """Are games being saved?"""
        return self._store is not None

    def take_warning(self) -> str | None:
        """Why games are not being saved: once, and None ever after."""
        warning, self._warning = self._warning, None
        return warning

    def latest(
        self, game_id: GameId | None = None, *, finished: bool | None = None
    ) -> SavedGame | None:
        """See `Store.latest`."""
        try:
            return self._store.latest(game_id, finished=finished) if self._store else None
        except StoreError as error:
            self._fail(error)
            return None

    def save(self, game: SavedGame, before: SavedGame) -> tuple[SavedGame, bool]:
        """See `Store.save`."""
        try:
            return self._store.save(game, before) if self._store else (game, True)
        except StoreError as error:
            self._fail(error)
            return game, True

    def close(self) -> None:
        """Stop saving."""
        if self._store:
            self._store.close()
        self._store = None

    def _fail(self, error: StoreError) -> None:
        self.close()
        self._warning = f"This game is not being saved. {error}."
