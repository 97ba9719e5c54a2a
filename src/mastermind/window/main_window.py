"""The window."""

from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from mastermind.core.game import Game
from mastermind.session.session import Session
from mastermind.window import painting
from mastermind.window.menus import add_menus
from mastermind.window.table import Table


class MasterMindUi(QMainWindow):
    """A window that shows `game` and lets a person play it. That game is not saved."""

    def __init__(self, game: Game) -> None:
        # Without an application, Qt would abort the process.
        _ = QApplication.instance() or QApplication([])
        super().__init__()
        self._table = Table(Session(game))
        self.setCentralWidget(self._table)
        self.setWindowTitle("Mastermind")
        self.setWindowIcon(painting.make_icon())
        add_menus(self, self._table)
        if not self.restoreGeometry(self._table.preferences.geometry):
            self.resize(1000, 680)

    @property
    def game(self) -> Game:
        """The game that is being played."""
        return self._table.game_view.session.game

    def refresh(self) -> None:
        """Draw the game again, after a move that was made from outside the window."""
        self._table.game_view.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._table.view.take_key(event):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._table.preferences.set_geometry(self.saveGeometry())
        self._table.pack_up()
        super().closeEvent(event)
