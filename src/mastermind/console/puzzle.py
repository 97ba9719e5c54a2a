"""Solving a puzzle at the prompt."""

from collections.abc import Iterable
from contextlib import suppress

from mastermind.coach.puzzles import Puzzle
from mastermind.console.board import say_symbols, show_board
from mastermind.console.terminal import Terminal, command_in
from mastermind.core.errors import MastermindError
from mastermind.core.rules import Rules
from mastermind.core.scoring import first_broken_row, score
from mastermind.session import wording

_HELP = "Type the code, or: give up, quit."


def pose(rules: Rules, puzzles: Iterable[Puzzle]) -> None:
    """Show each puzzle, and take answers until one is right."""
    terminal = Terminal()
    with suppress(EOFError):
        for puzzle in puzzles:
            terminal.say(
                f"Exactly one code fits these rows ({wording.describe_rules(rules)}).", "bold"
            )
            terminal.say("\n".join(wording.describe_key_pegs(rules)))
            show_board(terminal, rules, puzzle.rows)
            terminal.say(_HELP)
            say_symbols(terminal, rules)
            while not _take_answer(terminal, rules, puzzle):
                pass


def _take_answer(terminal: Terminal, rules: Rules, puzzle: Puzzle) -> bool:
    try:
        line = terminal.ask("Your answer > ")
        match command_in(line):
            case "quit":
                raise EOFError
            case "help":
                terminal.say(_HELP)
                return False
            case "give up":
                terminal.say(f"The code is {puzzle.solution.names}.")
                return True
        answer = rules.parse_secret(line)
    except MastermindError as error:
        terminal.warn(error)
        return False
    if number := first_broken_row(answer, puzzle.rows):
        guess, feedback = puzzle.rows[number - 1]
        would_get = wording.describe_counts(rules, score(answer, guess))
        terminal.say(
            f"No, that breaks row {number}: it would have got {would_get}, not {feedback}."
        )
    else:
        terminal.say(f"Correct! The code is {answer.names}.", "bold green")
    return number is None
