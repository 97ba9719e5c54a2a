"""Showing hints and reviews."""

from concurrent.futures import Future, wait
from typing import TypeVar

from rich.padding import Padding
from rich.text import Text

from mastermind.coach import Hint, Review, advice, grades
from mastermind.console.board import draw_pegs
from mastermind.console.progress import progress_bar
from mastermind.console.terminal import Terminal
from mastermind.core.rules import Rules
from mastermind.session.coaching import Coach
from mastermind.session.wording import describe_counts, sentence

Answer = TypeVar("Answer")

_PATIENCE_SECONDS = 0.45
_MOST_FACTS = 3


def wait_for(terminal: Terminal, coach: Coach, future: Future[Answer]) -> Answer:
    """The coach's answer, with a word on what it is waiting for if it is slow."""
    if wait([future], _PATIENCE_SECONDS).not_done:
        with progress_bar(terminal, quiet_seconds=0) as update:
            while not future.done():
                update(coach.stage, None)
                wait([future], 0.1)
    return future.result()


def show_hint(terminal: Terminal, hint: Hint, *, with_facts: bool = True) -> None:
    """A whole hint at once."""
    terminal.say(advice.describe_remaining(hint))
    if hint.remaining == 0:
        terminal.say("\n".join(advice.describe_suspects(hint)))
    if len(hint.candidates) > 1:
        terminal.say(f"They are: {' '.join(map(str, hint.candidates))}")
    elif with_facts and not hint.candidates:
        for fact in hint.facts[:_MOST_FACTS]:
            terminal.say(fact)
    if hint.guess:
        terminal.say(advice.describe_guess(hint), style="bold")


def show_review(terminal: Terminal, rules: Rules, review: Review) -> None:
    """Each move with its grade, and then the two closing lines."""
    for number, move in enumerate(review.moves, start=1):
        pegs = draw_pegs(move.guess) if terminal.draws else move.guess.names
        terminal.say(
            Text.assemble(f"{number:>2}. ", pegs, f"  {describe_counts(rules, move.feedback)}")
        )
        lines = [Text(grades.describe_grade(move), style=grades.tone_of(move))]
        lines += [Text(sentence(move.reason))] if move.reason else []
        for line in [*lines, Text(grades.describe_progress(move))]:
            terminal.say(Padding.indent(line, 4) if terminal.draws else f"    {line}")
    terminal.say()
    terminal.say(f"{review.skill}\n{review.luck}", style="bold")
