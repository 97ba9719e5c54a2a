"""The positions of the `super` game that took too long to prove for a player to wait.

`scripts/prove.py --coach` copies them to super.csv from the ledger in results/.
"""

import csv
import pkgutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import NamedTuple

from mastermind.core.pegs import Code
from mastermind.core.rules import PRESETS, Rules
from mastermind.core.scoring import Feedback, Row

_SUPER = PRESETS["super"]


class Proved(NamedTuple):
    """A position's least total, and a guess that reaches it."""

    total: int
    guess: Code


def look_up(rules: Rules, rows: Sequence[Row], left: float) -> Proved | None:
    """What the ledger proves of this position, if its strategy wins in the guesses `left`."""
    if len(rows) > 1 or rules.secret_count != _SUPER.secret_count:
        return None
    if replace(rules, attempts=_SUPER.attempts) != _SUPER:
        return None
    # The ledger has each opening with its most repeated colors first, named in the usual order.
    played = rows[0].guess if rows else Code(rules.symbols[: rules.pegs])
    places = sorted(
        range(rules.pegs), key=lambda at: (-played.count(played[at]), played.index(played[at]))
    )
    colors = list(dict.fromkeys([*(played[at] for at in places), *rules.symbols]))
    opening = Code(rules.symbols[colors.index(played[at])] for at in places)
    found = _ledger().get(str(Row(opening, rows[0].feedback)) if rows else "")
    if not found or int(found[2]) > left:
        return None
    best = rules.parse(found[1])
    return Proved(int(found[0]), Code(colors[best[places.index(at)]] for at in range(rules.pegs)))


def total_from(
    rules: Rules, rows: Sequence[Row], guess: Code, feedbacks: Iterable[Feedback], left: float
) -> int | None:
    """The least total from a guess, if it is like the best one or all its parts are solved."""
    if not (best := look_up(rules, rows, left)):
        return None
    played = [row.guess for row in rows]
    if _kind(*played, guess) == _kind(*played, best.guess):
        return best.total
    parts = [
        look_up(rules, [*rows, Row(guess, feedback)], left - 1)
        for feedback in feedbacks
        if feedback.exact < rules.pegs
    ]
    return rules.secret_count + sum(it.total for it in parts if it) if all(parts) else None


def _kind(*guesses: Code) -> list[int]:
    """What some guesses have in common with every renaming and rearranging of them."""
    orders = permutations(range(_SUPER.pegs))
    arranged = ([guess[at] for guess in guesses for at in order] for order in orders)
    return min([pegs.index(peg) for peg in pegs] for pegs in arranged)


@cache
def _ledger() -> dict[str, list[str]]:
    """Maps a position's row to its total, its best guess and its worst case."""
    lines = (pkgutil.get_data(__name__, "super.csv") or b"").decode().splitlines()
    return {rows: rest for rows, *rest in csv.reader(lines)}
