"""The computer guesses, and the person reports the feedback."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QSpinBox, QWidget

from mastermind.coach import Hint, advice
from mastermind.core.errors import MastermindError
from mastermind.core.pegs import Code
from mastermind.core.rules import counted
from mastermind.core.scoring import Feedback, Row
from mastermind.session import wording
from mastermind.session.assist import Assist
from mastermind.session.coaching import Coach
from mastermind.window.view import View
from mastermind.window.widgets import announce, button, confirm, label

_NOTE_WIDTH = 270


class AssistView(View):
    """The suggested guess fills the active row, where the person may change it."""

    def __init__(self, assist: Assist, coach: Coach) -> None:
        rules = assist.rules
        super().__init__(rules, coach, has_secret=False)
        self.assist = assist
        self._correcting: int | None = None
        self._asked: Future[Hint] | None = None
        self.counts = [QSpinBox(maximum=rules.pegs) for _ in Feedback._fields]
        form = QFormLayout()
        for term, box in zip(wording.feedback_terms(rules), self.counts, strict=True):
            box.setAccessibleName(term.capitalize())
            form.addRow(f"&{term.capitalize()}", box)
        self.panel.addLayout(form)
        for widget in (
            self.submit_button,
            button("Start again", self._restart),
            self.notice,
            self.advice,
        ):
            self.panel.addWidget(widget)
        self.panel.addStretch()
        self.panel.addWidget(self.legend)
        self.subtitle.setText(f"Your code or a real board: {wording.describe_rules(rules)}")
        self.refresh()

    def refresh(self) -> None:
        """Show the rows, and ask the coach what they leave."""
        rows, self._correcting = self.assist.rows, None
        self._start_row(len(rows), Feedback(0, 0))
        announce(self.headline, f"Guess {len(rows) + 1}")
        announce(
            self.status, "Give the feedback for the highlighted row. You may change its pegs first."
        )
        self._show_notes(None)
        future = self._asked = self.assist.advise()
        self.ask_coach(future, lambda hint: self._advise(hint) if self._asked is future else None)

    def submit(self) -> None:
        row = Row(self.editor.draft.pegs, Feedback(*(box.value() for box in self.counts)))
        try:
            if self._correcting is None:
                self.assist.add(row)
            else:
                self.assist.correct(self._correcting, row)
        except MastermindError as error:
            self.say(error)
        else:
            self.refresh()

    def _advise(self, hint: Hint) -> None:
        self._show_notes(hint)
        if self.assist.is_solved(hint):
            announce(self.headline, "Solved!")
            announce(self.status, f"It took {counted(len(self.assist.rows), 'guess')}.")
            self.editor.show_rows(self.assist.rows, None)
            self.submit_button.hide()
        elif hint.guess:
            announce(
                self.advice, f"{advice.describe_remaining(hint)}\n\n{advice.describe_guess(hint)}"
            )
            if not self.editor.draft.pegs:
                self._await_feedback(hint.guess)
        else:
            announce(self.status, advice.describe_remaining(hint))
            if hint.remaining == 0:
                announce(self.headline, "Check a row")
                announce(
                    self.advice, "\n".join(line.strip() for line in advice.describe_suspects(hint))
                )

    def _correct(self, number: int) -> None:
        row, self._correcting, self._asked = self.assist.row(number), number, None
        self._start_row(number - 1, row.feedback)
        self._await_feedback(row.guess)
        announce(self.headline, f"Fix row {number}")
        announce(self.status, "Change its pegs or its feedback, and submit it.")

    def _restart(self) -> None:
        def clear() -> None:
            self.assist.rows.clear()
            self.refresh()

        confirm(self, "Remove all the rows?", clear)

    def _remove(self, number: int) -> None:
        self.assist.remove(number)
        self.refresh()

    def _await_feedback(self, guess: Code) -> None:
        self.editor.fill(guess)
        self.counts[0].setFocus()
        self.counts[0].selectAll()

    def _start_row(self, index: int, feedback: Feedback) -> None:
        self.editor.fill([None] * self.rules.pegs)
        self.editor.show_rows(self.assist.rows, index)
        self.submit_button.show()
        for box, count in zip(self.counts, feedback, strict=True):
            box.setValue(count)

    def _show_notes(self, hint: Hint | None) -> None:
        suspects = {suspect.row for suspect in hint.suspects} if hint else set()
        notes = {
            index: self._note(index + 1, index + 1 in suspects)
            for index in range(len(self.assist.rows))
        }
        # A blank note keeps the board from jumping aside when the first row is added.
        self.editor.board.show_notes(notes or {0: QWidget()}, _NOTE_WIDTH)

    def _note(self, number: int, is_suspect: bool) -> QWidget:
        note = QWidget()
        layout = QHBoxLayout(note)
        layout.setContentsMargins(0, 0, 0, 0)
        for verb, action in (("Fix", self._correct), ("Remove", self._remove)):
            control = button(verb, partial(action, number))
            control.setAccessibleName(f"{verb} row {number}")
            layout.addWidget(control)
        layout.addWidget(label("Suspect" * is_suspect, bold=True), 1)
        return note
