"""Why a guess, whole or half made, cannot be the code."""

from collections import Counter
from collections.abc import Sequence

from mastermind.core.scoring import Row

Holes = Sequence[int | None]
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth "
    "ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth"
)


def name_place(place: int) -> str:
    """`the first peg`, for place 0."""
    return f"the {_ORDINALS.split()[place]} peg"


def find_clash(holes: Holes, rows: Sequence[Row]) -> str | None:
    """The plainest reason why a row contradicts these pegs, however the empty holes are filled."""
    for explain in (_missing_color, _wrong_place, _wrong_counts):
        for number, row in enumerate(rows, start=1):
            if reason := explain(holes, row):
                return f"row {number} {reason}"
    return None


def _missing_color(holes: Holes, row: Row) -> str | None:
    missing = [peg for peg in holes if peg in row.guess and not any(row.feedback)]
    return f"rules out {missing[0]}" if missing else None


def _wrong_place(holes: Holes, row: Row) -> str | None:
    for place, peg in enumerate(holes):
        if peg == row.guess[place] and not row.feedback.exact:
            return f"rules out {peg} as {name_place(place)}"
    return None


def _wrong_counts(holes: Holes, row: Row) -> str | None:
    empty = sum(peg is None for peg in holes)
    shared = (Counter(holes) & Counter(row.guess)).total()
    in_place = sum(peg == guessed for peg, guessed in zip(holes, row.guess, strict=True))
    if not shared <= sum(row.feedback) <= shared + empty:
        return f"calls for {sum(row.feedback)} of its pegs, not {shared}"
    if not in_place <= row.feedback.exact <= in_place + empty:
        return f"calls for {row.feedback.exact} of its pegs left in place, not {in_place}"
    return None
