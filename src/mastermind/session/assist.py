"""Help with a game that is played elsewhere: the person reports the rows, and may mend them."""

from concurrent.futures import Future

from mastermind.coach import Hint
from mastermind.core.errors import MastermindError
from mastermind.core.rows import RowLike, parse_row
from mastermind.core.rules import Rules
from mastermind.core.scoring import Row
from mastermind.session.coaching import Coach


class Assist:
    """The rows as reported so far. They are numbered from 1, and may contradict each other."""

    def __init__(self, rules: Rules, coach: Coach) -> None:
        self.rules = rules
        self.rows: list[Row] = []
        self._coach = coach

    def advise(self) -> Future[Hint]:
        """What the rows leave, and the next guess."""
        return self._coach.hint(self.rules, self.rows)

    def is_solved(self, hint: Hint) -> bool:
        """Has a guess been right, with no row against it?"""
        return hint.remaining != 0 and any(
            row.feedback.exact == self.rules.pegs for row in self.rows
        )

    def row(self, number: int) -> Row:
        """The row with this number."""
        if not 1 <= number <= len(self.rows):
            raise MastermindError(
                f"there is no row {number}" if self.rows else "there are no rows yet"
            )
        return self.rows[number - 1]

    def add(self, row: RowLike) -> None:
        """Report the next row."""
        self.rows.append(parse_row(self.rules, row))

    def correct(self, number: int, row: RowLike) -> None:
        """Replace a row."""
        self.row(number)
        self.rows[number - 1] = parse_row(self.rules, row)

    def remove(self, number: int) -> None:
        """Drop a row."""
        self.row(number)
        del self.rows[number - 1]
