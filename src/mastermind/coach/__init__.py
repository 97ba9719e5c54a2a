"""Advice: the next guess, the row that was misreported, a game's review, and puzzles.

Importing this package loads neither NumPy nor Numba; its functions do.
"""

from collections.abc import Iterable

from mastermind.coach.advice import Hint, Suspect
from mastermind.coach.grades import Move, NothingFitsError, Review
from mastermind.core.rows import RowLike, parse_rows
from mastermind.core.rules import Rules

__all__ = ["Hint", "Move", "NothingFitsError", "Review", "Suspect", "hint", "review"]


def hint(rules: Rules, rows: Iterable[RowLike] = ()) -> Hint:
    """What these rows leave, and what to guess next."""
    from mastermind.coach import hinting, tools

    tools.wait_for_search(rules)
    return hinting.give_hint(rules, parse_rows(rules, rows))


def review(rules: Rules, rows: Iterable[RowLike]) -> Review:
    """Grade each row against the best move."""
    from mastermind.coach import reviewing

    return reviewing.review_rows(rules, parse_rows(rules, rows))
