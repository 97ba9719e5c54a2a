"""Dialogs that only show something: the greeting, how to play, and the statistics."""

from collections.abc import Callable, Sequence
from contextlib import closing

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QVBoxLayout,
    QWidget,
)

from mastermind.core.errors import MastermindError
from mastermind.core.rules import Rules
from mastermind.session import wording
from mastermind.storage.record import read_records
from mastermind.storage.store import Store
from mastermind.window.chart import Bar, Chart
from mastermind.window.legend import make_legend
from mastermind.window.widgets import label, scrolling_column, tell

_MOUSE = (
    "Click a color to fill the next hole. Click a hole to select it or clear it. Drag pegs from "
    "the palette or an earlier row. Right-click a peg to hold it for the next row."
)
_KEYBOARD = (
    "Type the key on a peg, or its number in the palette. Left and Right choose a hole, Backspace "
    "clears it, and Space holds it. Up copies the last row, and Down clears this one. "
    "Enter submits. H gives a hint; ask again for a bigger one."
)


def greet(parent: QWidget, rules: Rules, set_greeting: Callable[[bool], None]) -> None:
    """Say hello. `set_greeting` hears whether to do so next time."""
    stop = QCheckBox("&Don't show this again")
    stop.toggled.connect(lambda is_checked: set_greeting(not is_checked))
    parts = [_heading(wording.GREETING), label(wording.describe_goal(rules)), make_legend(rules)]
    _show_dialog(parent, "Mastermind", [*parts, stop], QDialogButtonBox.StandardButton.Ok)


def show_help(parent: QWidget, rules: Rules) -> None:
    """The rules and the controls."""
    answers = [*wording.describe_key_pegs(rules), "The order of the key pegs tells you nothing."]
    sections = {
        "The game": "\n".join([wording.describe_goal(rules), *answers]),
        "Mouse": _MOUSE,
        "Keyboard": _KEYBOARD,
    }
    _show_page(
        parent,
        "How to play",
        [part for title, text in sections.items() for part in (_heading(title), label(text))],
    )


def show_statistics(parent: QWidget) -> None:
    """The record under each set of rules."""
    try:
        with closing(Store()) as store:
            records = read_records(store)
    except MastermindError as error:
        tell(parent, str(error))
        return
    parts: list[QWidget] = []
    for record in records:
        parts += [_heading(record.title), label("\n".join(wording.describe_record(record)))]
        if wins := wording.fill_gaps(record.wins_by_attempts):
            parts.append(
                Chart(
                    "Wins by attempts",
                    [Bar(str(attempts), won, won) for attempts, won in wins.items()],
                )
            )
    _show_page(parent, "Statistics", parts or [label(wording.NO_RECORD)])


def _heading(text: str) -> QWidget:
    return label(text[0].upper() + text[1:], scale=1.25, bold=True)


def _show_page(parent: QWidget, title: str, parts: Sequence[QWidget]) -> None:
    page, column = scrolling_column()
    for part in parts:
        column.addWidget(part)
    column.addStretch()
    page.setMinimumSize(460, 360)
    _show_dialog(parent, title, [page], QDialogButtonBox.StandardButton.Close)


def _show_dialog(
    parent: QWidget, title: str, parts: Sequence[QWidget], close: QDialogButtonBox.StandardButton
) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setMinimumWidth(400)
    buttons = QDialogButtonBox(close)
    buttons.clicked.connect(dialog.accept)
    layout = QVBoxLayout(dialog)
    layout.setSpacing(12)
    layout.setContentsMargins(18, 16, 18, 14)
    for part in (*parts, buttons):
        layout.addWidget(part)
    buttons.button(close).setFocus()
    dialog.open()
