"""A game in progress, and its ending."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent

from mastermind.coach import Review
from mastermind.core.errors import MastermindError
from mastermind.session import wording
from mastermind.session.coaching import Coach
from mastermind.session.hints import Hints
from mastermind.session.session import Session
from mastermind.window import review_notes
from mastermind.window.view import View
from mastermind.window.widgets import announce, button, confirm


class GameView(View):
    """Plays a session. With `is_practice`, it is a retry, and offers the way back."""

    new_game_wanted = Signal()
    retry_wanted = Signal(int)
    return_wanted = Signal()
    saved = Signal()
    """Something was saved, or should have been."""

    def __init__(self, session: Session, coach: Coach, *, is_practice: bool = False) -> None:
        super().__init__(session.game.rules, coach, has_secret=True)
        self.session, self.is_practice = session, is_practice
        self._hints = Hints(session, coach)
        self.hint_button = button("Hint", self.hint)
        self.review_button = button("Review my moves", self.review)
        self.copy_button = button("Copy the result", self._copy_result)
        self.new_button = button("New game", self.new_game_wanted.emit)
        self.return_button = button("Back to the review", self.return_wanted.emit)
        self._is_asking = self._is_reviewed = False
        playing, ended = (
            (self.submit_button, self.hint_button),
            (self.new_button, self.review_button, self.copy_button),
        )
        for widget in (*playing, *ended, self.return_button, self.notice, self.advice):
            self.panel.addWidget(widget)
        self.return_button.setVisible(is_practice)
        self.panel.addStretch()
        self.panel.addWidget(self.legend)
        self.refresh()
        if session.is_resumed and not session.is_over:
            announce(self.advice, "This is your unfinished game, as you left it.")

    def refresh(self) -> None:
        """Show the game as it now stands."""
        session, game = self.session, self.session.game
        self.editor.show_rows(game.rows, None if session.is_over else game.attempt, session.secret)
        kind = "practice, not saved" if self.is_practice else wording.describe_game(session)
        self.subtitle.setText(
            kind[0].upper() + kind[1:] + (f"\nId {session.saved.id}" if session.saved else "")
        )
        for widget in (self.submit_button, self.hint_button):
            widget.setVisible(not session.is_over)
        for widget in (self.new_button, self.copy_button):
            widget.setVisible(session.is_over and not self.is_practice)
        self.review_button.setVisible(session.is_over and bool(game.rows) and not self._is_reviewed)
        announce(self.advice, "")
        if session.is_over:
            verdict, details = wording.describe_ending(session)
            announce(self.headline, verdict)
            announce(self.status, details)
            return
        announce(self.headline, wording.describe_attempt(game))
        response = game.rows and wording.describe_response(self.rules, game.rows[-1].feedback)
        announce(
            self.status,
            f"Response: {response}".replace(" (", "\n(")
            if response
            else wording.describe_goal(self.rules),
        )

    def submit(self) -> None:
        guess = self.editor.draft.pegs
        earlier = [row.guess for row in self.session.game.rows]

        def play() -> None:
            self._change(lambda: self.session.submit(guess))

        if guess in earlier:
            confirm(
                self, f"That was your guess in row {earlier.index(guess) + 1}. Play it again?", play
            )
        else:
            play()

    def take_key(self, event: QKeyEvent) -> bool:
        if event.text() in ("h", "H", "?"):
            self.hint()
            return True
        return super().take_key(event)

    def give_up(self) -> None:
        """End the game, after asking."""
        if self.session.is_over:
            self.say("this game is over already")
        else:
            confirm(
                self,
                "Give up, and see the code? It counts as a loss.",
                lambda: self._change(self.session.give_up),
            )

    def hint(self) -> None:
        """Show the next step of the hint."""
        if self.session.is_over:
            self.say("the game is over: try the review")
        elif not self._is_asking:
            rows, future = self.session.game.rows, self._hints.prepare()
            self._is_asking = True
            future.add_done_callback(lambda _: setattr(self, "_is_asking", False))
            self.ask_coach(
                future, lambda _: self._show_hint() if self.session.game.rows == rows else None
            )

    def review(self) -> None:
        """Grade the moves, beside their rows."""
        game = self.session.game
        if not self.session.is_over or not game.rows:
            self.say("a review needs a finished game with at least one move")
        else:
            self.ask_coach(self.coach.review(self.rules, game.rows), self._show_review)

    def _show_hint(self) -> None:
        if not self.session.is_over:
            self._change(
                lambda: announce(self.advice, str(self._hints.next_step(self.editor.draft))),
                is_move=False,
            )

    def _show_review(self, review: Review) -> None:
        announce(self.advice, f"{review.skill}\n\n{review.luck}")
        if self._is_reviewed:
            return
        self._is_reviewed = True
        self.editor.take_focus()
        self.review_button.hide()
        self.editor.tray.setMaximumHeight(0)
        self.editor.board.drop_rows_after(len(review.moves))
        notes = review_notes.make_notes(review, self.retry_wanted.emit)
        self.editor.board.show_notes(notes, review_notes.WIDTH)
        self.panel.insertWidget(self.panel.indexOf(self.advice), review_notes.make_chart(review))
        self.legend.hide()

    def _copy_result(self) -> None:
        QGuiApplication.clipboard().setText(wording.share_text(self.session))
        self.say("copied, with no spoilers")

    def _change(self, action: Callable[[], object], *, is_move: bool = True) -> None:
        try:
            action()
        except MastermindError as error:
            self.refresh()
            self.say(error)
        else:
            if is_move:
                self.refresh()
        self.saved.emit()
