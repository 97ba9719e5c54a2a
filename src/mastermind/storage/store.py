"""Saving and finding games."""

import sqlite3
from dataclasses import asdict, replace
from datetime import date, datetime

from mastermind.core.ids import GameId
from mastermind.core.protocols import Status
from mastermind.storage.database import Database
from mastermind.storage.folder import data_folder
from mastermind.storage.saved import SavedGame

FILE_NAME = "games.sqlite3"
_NEXT_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games)"


class Store:
    """The saved games in the user's data folder. Any method may raise `StoreError`."""

    def __init__(self, *, create: bool = False) -> None:
        self.database = Database(data_folder() / FILE_NAME, create=create)

    def close(self) -> None:
        """Let go of the file."""
        self.database.close()

    def latest(
        self, game_id: GameId | None = None, *, finished: bool | None = None
    ) -> SavedGame | None:
        """The game last played: of any id or this one, and finished, unfinished or either."""
        status = {None: "1", True: "status != 'playing'", False: "status = 'playing'"}[finished]
        same_id = "1" if game_id is None else "id = :id"
        found = self._select(
            f"WHERE {status} AND {same_id} ORDER BY touched DESC LIMIT 1", id=str(game_id)
        )
        return found[0] if found else None

    def page(self, size: int | None = None, skip: int = 0) -> list[SavedGame]:
        """The `size` newest games after skipping `skip`, oldest first. No size means all."""
        clause = "ORDER BY number DESC LIMIT :size OFFSET :skip"
        return self._select(clause, size=-1 if size is None else size, skip=skip)[::-1]

    def count(self) -> int:
        """How many games there are."""
        with self.database.reading() as connection:
            return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])

    def save(self, game: SavedGame, before: SavedGame) -> tuple[SavedGame, bool]:
        """Move a game on from `before`. Return it as it is now stored, and whether that worked.

        It fails, and changes nothing, if another process has moved the game on first.
        """
        with self.database.writing() as connection:
            if game.number is None:
                game = _insert(connection, game)
            else:
                (stored,) = self._select("WHERE number = :number", number=game.number)
                if (stored.guesses, stored.status) != (before.guesses, before.status):
                    return stored, False
                # Hints and peeks in another process count too.
                game = replace(
                    game,
                    hints=stored.hints + game.hints - before.hints,
                    in_record=stored.in_record and game.in_record,
                )
                _update(connection, game)
        return game, True

    def _select(self, clause: str, **values: object) -> list[SavedGame]:
        with self.database.reading() as connection:
            return list(
                map(_from_columns, connection.execute(f"SELECT * FROM games {clause}", values))
            )


def _insert(connection: sqlite3.Connection, game: SavedGame) -> SavedGame:
    if connection.execute("SELECT 1 FROM games WHERE id = ?", [str(game.id)]).fetchone():
        game = replace(game, in_record=False)
        # Playing it again shows the secret of any earlier try that is still open.
        connection.execute(
            "UPDATE games SET in_record = 0 WHERE id = ? AND status = 'playing'", [str(game.id)]
        )
    columns = _to_columns(game)
    cursor = connection.execute(
        f"INSERT INTO games ({', '.join(columns)}, touched)"
        f" VALUES (:{', :'.join(columns)}, {_NEXT_TOUCH})",
        columns,
    )
    return replace(game, number=cursor.lastrowid)


def _update(connection: sqlite3.Connection, game: SavedGame) -> None:
    connection.execute(
        "UPDATE games SET secret = :secret, guesses = :guesses, status = :status, hints = :hints,"
        f" in_record = :in_record, touched = {_NEXT_TOUCH} WHERE number = :number",
        _to_columns(game),
    )


def _to_columns(game: SavedGame) -> dict[str, object]:
    return {
        "number": game.number,
        "id": str(game.id),
        **asdict(game.id.rules),
        "adversary": game.is_adversary,
        "secret": str(game.secret),
        "guesses": " ".join(map(str, game.guesses)),
        "status": game.status.value,
        "hints": game.hints,
        "in_record": game.in_record,
        "daily": game.daily and game.daily.isoformat(),
        "started": game.started.isoformat(timespec="seconds"),
    }


def _from_columns(columns: sqlite3.Row) -> SavedGame:
    game_id = GameId.parse(columns["id"])
    game = SavedGame(
        id=game_id,
        secret=game_id.rules.parse_secret(columns["secret"]),
        guesses=tuple(map(game_id.rules.parse, str.split(columns["guesses"]))),
        status=Status(columns["status"]),
        hints=int(columns["hints"]),
        in_record=bool(columns["in_record"]),
        daily=columns["daily"] and date.fromisoformat(columns["daily"]),
        started=datetime.fromisoformat(columns["started"]),
        number=columns["number"],
    )
    if game.replay().status is not game.status:
        raise ValueError("the moves do not lead to the saved status")
    return game
