"""The SQLite file: opening it, its schema, and what to tell the user when it fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mastermind.core.errors import MastermindError

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"MMnd")
_LOCK_SECONDS = 10
_SCHEMA = (
    """CREATE TABLE games (
        number    INTEGER PRIMARY KEY,
        id        TEXT NOT NULL,
        pegs      INTEGER NOT NULL,
        colors    INTEGER NOT NULL,
        attempts  INTEGER NOT NULL,
        repeats   TEXT NOT NULL,
        digits    INTEGER NOT NULL,
        adversary INTEGER NOT NULL,
        secret    TEXT NOT NULL,
        guesses   TEXT NOT NULL,
        status    TEXT NOT NULL,
        hints     INTEGER NOT NULL,
        in_record INTEGER NOT NULL,
        daily     TEXT,
        started   TEXT NOT NULL,
        touched   INTEGER NOT NULL
    )""",
    "CREATE INDEX games_by_id ON games (id)",
    # `touched` counts writes, so it orders games by their last move whatever the clock does.
    "CREATE INDEX games_by_touch ON games (touched)",
    "CREATE INDEX unfinished_games ON games (touched) WHERE status = 'playing'",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


class StoreError(MastermindError):
    """The saved games cannot be read or written. The message names the file and what to do."""


class Database:
    """A connection to the store. With `create=False`, a missing file reads as an empty one."""

    def __init__(self, path: Path, *, create: bool) -> None:
        self.path = path
        self._is_checked = False
        with self._explaining_failure():
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
            # The default rollback journal, not WAL: it can be read in a read-only folder,
            # works on network drives, and keeps the store in one file.
            self._connection = sqlite3.connect(
                path if create or path.exists() else ":memory:",
                timeout=_LOCK_SECONDS,
                isolation_level=None,
            )
        self._connection.row_factory = sqlite3.Row
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    def close(self) -> None:
        """Let go of the file."""
        self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The connection, for queries and for making sense of what they return."""
        with self._explaining_failure():
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """The connection, in a transaction that is on disk when the block ends."""
        with self._explaining_failure():
            # Checking reads the whole file, so it waits for the first write: start-up stays quick.
            if not self._is_checked:
                if self._connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    raise self._damaged()
                self._is_checked = True
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection

    def _prepare(self) -> None:
        if self._needs_schema():
            with self.writing() as connection:
                # Another process may have won the race to create it.
                if self._needs_schema():
                    for statement in _SCHEMA:
                        connection.execute(statement)

    def _needs_schema(self) -> bool:
        with self.reading() as connection:
            application, version, tables = connection.execute(
                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
        if version > SCHEMA_VERSION:
            raise StoreError(
                f"{self.path} was written by a later version of Mastermind: upgrade to open it"
            )
        if (application, version, tables) == (0, 0, 0):
            return True
        if (application, version) != (_APPLICATION_ID, SCHEMA_VERSION):
            raise self._damaged()
        return False

    def _damaged(self) -> StoreError:
        return StoreError(
            f"{self.path} is damaged, and has been left as it is: "
            "restore it from a backup, or move it away to start afresh"
        )

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise
        except (OSError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
                raise self._damaged() from error  # A table or a column is missing.
            cause = getattr(error, "strerror", None) or error
            raise StoreError(
                f"{self.path} cannot be used ({cause}): check the folder's permissions and free "
                "space, or set MASTERMIND_HOME to another folder"
            ) from error
        except (sqlite3.DatabaseError, ValueError, TypeError) as error:
            raise self._damaged() from error
