"""What the window remembers, in a file beside the saved games."""

from PySide6.QtCore import QByteArray, QSettings

from mastermind.core.errors import MastermindError
from mastermind.core.ids import GameId
from mastermind.core.rules import Rules
from mastermind.storage.folder import data_folder


class Preferences:
    """A missing or damaged file gives the defaults."""

    def __init__(self) -> None:
        self._settings = QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)

    @property
    def greets(self) -> bool:
        """Does the window open with a greeting?"""
        return bool(self._settings.value("greeting", True, bool))

    def set_greeting(self, greets: bool) -> None:
        """Choose whether it does."""
        self._store("greeting", greets)

    @property
    def geometry(self) -> QByteArray:
        """Qt's record of the window's size and place."""
        value = self._settings.value("geometry")
        return value if isinstance(value, QByteArray) else QByteArray()

    def set_geometry(self, geometry: QByteArray) -> None:
        """Remember the window's size and place."""
        self._store("geometry", geometry)

    @property
    def rules(self) -> Rules:
        """The rules last played."""
        try:
            return GameId.parse(str(self._settings.value("rules"))).rules
        except MastermindError:
            return Rules()

    def set_rules(self, rules: Rules) -> None:
        """Remember these rules. An id is a form of them that every later version reads."""
        self._store("rules", str(GameId(rules, None, 0)))

    def _store(self, name: str, value: object) -> None:
        self._settings.setValue(name, value)
        self._settings.sync()
