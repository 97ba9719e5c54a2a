"""Running the window as a command: the display, the greeting and Ctrl-C."""

import os
import signal
import sys
from dataclasses import replace

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from mastermind.core.game import Game
from mastermind.core.players import Codemaker
from mastermind.session.request import Request
from mastermind.window import pages
from mastermind.window.main_window import MasterMindUi
from mastermind.window.table import Table

_BAD_INPUT = 2
_SIGNAL_MILLISECONDS = 100


def launch(request: Request) -> None:
    """Show the requested game until the window is closed."""
    application = _connect_to_display()
    window = MasterMindUi(Game(Codemaker(request.game_rules)))
    table = window.centralWidget()
    assert isinstance(table, Table)
    request = replace(request, usual_rules=table.preferences.rules)
    # Dialogs center on the window, so it needs a place before the window manager gives it one.
    if table.preferences.geometry.isEmpty():
        window.move(window.screen().availableGeometry().center() - window.rect().center())
    if request.two_player:
        window.show()
        table.start_for_two(request).rejected.connect(window.close)
    else:
        table.start(request)
        window.show()
    if table.preferences.greets:
        pages.greet(window, table.view.rules, table.preferences.set_greeting)

    signal.signal(signal.SIGINT, lambda *_: application.exit(signal.SIGINT))
    # Python handles a signal only when Python code runs, so some has to.
    ticks = QTimer(window)
    ticks.timeout.connect(lambda: None)
    ticks.start(_SIGNAL_MILLISECONDS)
    if application.exec():
        window.close()
        raise KeyboardInterrupt


def _connect_to_display() -> QApplication:
    def leave_before_qt_aborts(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        if kind is not QtMsgType.QtFatalMsg:
            return
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        cause = (
            f"Qt cannot use the display {display!r}: check it, and that libxcb-cursor0, "
            "libxcb-icccm4 and libxcb-keysyms1 are installed"
            if display
            else "there is no display for a window: run this on a desktop"
        )
        print(
            f"mastermind: {cause}, or play in the terminal with `mastermind`",
            file=sys.stderr,
            flush=True,
        )
        os._exit(_BAD_INPUT)

    qInstallMessageHandler(leave_before_qt_aborts)
    application = QApplication(["mastermind"])
    qInstallMessageHandler(None)
    return application
