"""Help with a game that is played elsewhere: the person reports the rows, and may mend them."""

import re
from concurrent.futures import Future

from mastermind.coach import Hint
from mastermind.core.errors import MastermindError
from mastermind.core.notation import split_words
from mastermind.core.rows import RowLike, parse_row
from mastermind.core.rules import Rules
from mastermind.core.scoring import Feedback, Row
from mastermind.session.coaching import Coach

_EXACT, _MISPLACED = "exact|complete|reds?|blacks?|r", "misplaced|partial|whites?|w"
_KEY_PEGS = rf"([0-9]{{1,2}})?(?:({_EXACT})|{_MISPLACED})"


def read_response(text: str) -> Feedback | None:
    """Feedback as people say it: `1 2`, `12`, `1 red 2 white`, `red white white`, `rww`, `none`."""
    words = split_words(text.lower())
    plain = "".join(words)
    if plain in ("none", "nothing", "0"):
        return Feedback(0, 0)
    if re.fullmatch("[0-9]{2,4}", plain) and 2 in (len(words), len(plain)):
        return Feedback(*map(int, words if len(words) == 2 else plain))
    if not re.fullmatch(f"(?:{_KEY_PEGS})+", plain):
        return None
    pegs = [(int(count or 1), bool(is_exact)) for count, is_exact in re.findall(_KEY_PEGS, plain)]
    return Feedback(
        *(sum(count for count, is_exact in pegs if is_exact == kind) for kind in (True, False))
    )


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
