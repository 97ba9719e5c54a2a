"""A hint, and how it is put into words."""

from dataclasses import dataclass
from typing import Literal

from mastermind.core.pegs import Code
from mastermind.core.rules import counted
from mastermind.core.scoring import Feedback

Method = Literal["exact", "heuristic", "estimate"]
"""Proved best; chosen by looking at every candidate; or chosen from a sample."""
Precision = Literal["exact", "about", "at least"]

MOST_SHOWN = 12


@dataclass(frozen=True)
class Suspect:
    """A row, numbered from 1, without which the others agree, and what its feedback may be."""

    row: int
    could_be: tuple[Feedback, ...]


@dataclass(frozen=True)
class Hint:
    """`remaining` is 0 when nothing fits, and None when no code was found in time."""

    remaining: int | None
    method: Method
    precision: Precision = "exact"
    """Whether `remaining` is exact."""
    guess: Code | None = None
    can_win: bool = False
    largest_part: int | None = None
    """The most candidates that the guess can leave, where all of them were looked at."""
    candidates: tuple[Code, ...] = ()
    """All of them, when they are few."""
    facts: tuple[str, ...] = ()
    suspects: tuple[Suspect, ...] = ()


def describe_count(count: int, precision: Precision) -> str:
    """A number of codes, with no more digits than are known."""
    if precision == "about":
        return f"about {round(count, 2 - len(str(count))):,}"
    return f"{'at least ' * (precision == 'at least')}{count:,}"


def describe_remaining(hint: Hint) -> str:
    """How many codes still fit."""
    if hint.remaining is None:
        return "No code that fits was found in time. That does not mean that there is none."
    if not hint.remaining:
        return "No code fits all of these rows."
    count = describe_count(hint.remaining, hint.precision)
    return (
        f"{count.capitalize()} {'code still fits' if hint.remaining == 1 else 'codes still fit'}."
    )


def describe_guess(hint: Hint) -> str:
    """The guess to make, and why."""
    if hint.guess is None:
        return describe_remaining(hint)
    names = hint.guess.names
    if (hint.remaining, hint.precision) == (1, "exact"):
        return f"The code is {names}."
    if hint.largest_part is None:
        return f"Try {names}: it fits every row (an estimate, from a sample of the codes)."
    role = "could be the code, and" if hint.can_win else "cannot be the code, but"
    proof = "proved best" if hint.method == "exact" else "a heuristic choice"
    outcome = f"leaves at most {hint.largest_part:,} of {hint.remaining:,}"
    return f"Try {names}: it {role} {outcome} ({proof})."


def describe_suspects(hint: Hint) -> list[str]:
    """When nothing fits: which rows may be wrong."""
    is_sure = hint.method == "exact"
    if not hint.suspects:
        if is_sure:
            return ["No single row explains it: two or more must be wrong."]
        return ["No single row that explains it was found in time."]
    lines = [
        f"{counted(len(hint.suspects), 'row')} could explain it{'' if is_sure else ', at least'}:"
    ]
    for suspect in hint.suspects:
        lines.append(
            f"  row {suspect.row} could have been {' or '.join(map(str, suspect.could_be))}"
        )
    return lines
