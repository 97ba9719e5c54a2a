"""The menus, and the questions that their items ask."""

from collections.abc import Callable
from datetime import date

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from mastermind.core.ids import GameId
from mastermind.core.rules import Rules
from mastermind.session.request import Request, parse_day
from mastermind.window import dialogs, pages
from mastermind.window.game_view import GameView
from mastermind.window.table import Table


def add_menus(window: QMainWindow, table: Table) -> None:
    """Fill the window's menu bar."""
    game = window.menuBar().addMenu("&Game")
    _add(game, "&New game", "Ctrl+N", table.start_another)
    _add(game, "New game with other &rules…", "Ctrl+Shift+N", lambda: _ask_rules(table))
    _add(game, "&Daily game…", "Ctrl+D", lambda: _ask_day(table))
    _add(game, "Game by &id…", "Ctrl+O", lambda: _ask_id(table))
    _add(game, "&Two players…", "Ctrl+T", lambda: table.start_for_two(Request(table.view.rules)))
    _add(game, "Against the &adversary…", "Ctrl+Shift+A", lambda: _ask_rules(table, adversary=True))
    game.addSeparator()
    _add(game, "&Give up", "Ctrl+G", lambda: _in_game(table, GameView.give_up))
    _add(game, "&Statistics", "Ctrl+I", lambda: pages.show_statistics(table))
    game.addSeparator()
    _add(game, "&Quit", "Ctrl+Q", window.close)

    coach = window.menuBar().addMenu("C&oach")
    _add(coach, "&Hint\tH", "", lambda: _in_game(table, GameView.hint))
    _add(coach, "&Review", "Ctrl+R", lambda: _in_game(table, GameView.review))
    coach.addSeparator()
    _add(coach, "&Assist: break my code…", "Ctrl+B", lambda: _ask_assist(table))
    _add(coach, "&Back to the game", "Ctrl+W", table.uncover)

    help_menu = window.menuBar().addMenu("&Help")
    _add(help_menu, "&How to play", "F1", lambda: pages.show_help(table, table.view.rules))


def _add(menu: QMenu, text: str, shortcut: str, action: Callable[[], object]) -> None:
    item = menu.addAction(text)
    item.setShortcut(QKeySequence(shortcut))
    item.triggered.connect(lambda: action())


def _in_game(table: Table, action: Callable[[GameView], None]) -> None:
    if isinstance(table.view, GameView):
        action(table.view)
    else:
        table.view.say("that is for a game: choose Back to the game")


def _ask_rules(table: Table, *, adversary: bool = False) -> None:
    def start(rules: Rules) -> None:
        table.start(Request(rules, adversary=adversary))

    dialogs.RulesForm(
        table, "Against the adversary" if adversary else "New game", table.view.rules, start
    )


def _ask_assist(table: Table) -> None:
    dialogs.RulesForm(table, "Assist", table.view.rules, table.assist)


def _ask_day(table: Table) -> None:
    def start(text: str) -> None:
        table.start(Request(daily=parse_day(text)))

    prompt = "Everyone gets the same standard game on the same day."
    dialogs.ask_text(table, "Day", prompt, start, text=date.today().isoformat())


def _ask_id(table: Table) -> None:
    def start(text: str) -> None:
        table.start(Request(game_id=GameId.parse(text)))

    dialogs.ask_text(table, "Game id", "Type or paste the id from a shared result.", start)
