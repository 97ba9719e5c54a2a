"""What is certain about the secret, and which rows are in doubt when nothing fits."""

import time
from collections.abc import Iterable, Sequence

import numpy as np

from mastermind.coach.advice import Suspect
from mastermind.coach.clashes import name_place
from mastermind.core.numbering import MOST_LISTED
from mastermind.core.rules import Rules
from mastermind.core.scoring import Row
from mastermind.solver.codes import (
    Codes,
    all_secrets,
    classes_against,
    color_counts,
    feedback_of,
    fits,
)
from mastermind.solver.sampling import search_for_candidates


def facts_of_all(rules: Rules, candidates: Codes) -> list[str]:
    """What holds for every one of the candidates, the most useful first."""
    counts = color_counts(candidates, rules.colors)
    absent = set(np.flatnonzero(counts.max(axis=1) == 0).tolist())
    present = set(np.flatnonzero(counts.min(axis=1)).tolist())
    possible = [set(np.flatnonzero(np.bincount(column)).tolist()) for column in candidates.T]
    settled = {place: min(pegs) for place, pegs in enumerate(possible) if len(pegs) == 1}
    return [
        *_state(rules, absent, "not in the code"),
        *(
            f"{name_place(place).capitalize()} is {rules.symbols[peg]}."
            for place, peg in settled.items()
        ),
        *_state(
            rules,
            present - set(settled.values()) if len(present) < rules.colors else (),
            "in the code",
        ),
        *(
            f"{name_place(place).capitalize()} is not {_listed(rules, barred, 'or')}."
            for place, pegs in enumerate(possible)
            if place not in settled and (barred := set(range(rules.colors)) - pegs - absent)
        ),
    ]


def facts_of_rows(rules: Rules, rows: Sequence[Row]) -> list[str]:
    """What single rows make certain. A sample of the candidates proves nothing."""
    absent = {peg for row in rows if not any(row.feedback) for peg in row.guess}
    return _state(rules, absent, "not in the code")


def find_suspects(rules: Rules, rows: Sequence[Row], deadline: float) -> tuple[list[Suspect], bool]:
    """The rows whose removal lets some code fit, and whether the list is sure to be complete."""
    if rules.secret_count <= MOST_LISTED:
        codes, is_complete = all_secrets(rules), True
    else:
        codes, is_complete = _search_without_each_row(rules, rows, deadline)
    broken = np.zeros(len(codes), np.int32)
    for number, row in enumerate(rows, start=1):
        breaks = ~fits(row, codes)
        keep = ~breaks | (broken == 0)
        codes, broken = codes[keep], np.where(breaks, number, broken)[keep]
    suspects = []
    for number in np.unique(broken).tolist():
        classes = np.unique(classes_against(rows[number - 1].guess, codes[broken == number]))
        suspects.append(
            Suspect(
                number, tuple(sorted(feedback_of(each, rules.pegs) for each in classes.tolist()))
            )
        )
    return suspects, is_complete


def _search_without_each_row(
    rules: Rules, rows: Sequence[Row], deadline: float
) -> tuple[Codes, bool]:
    found, is_complete = [np.zeros((0, rules.pegs), np.uint8)], True
    for index in range(len(rows)):
        now = time.monotonic()
        if now > deadline:
            return np.vstack(found), False
        share = now + (deadline - now) / (len(rows) - index)
        candidates = search_for_candidates(rules, [*rows[:index], *rows[index + 1 :]], share)
        found.append(candidates.codes)
        is_complete &= candidates.precision == "exact"
    return np.vstack(found), is_complete


def _state(rules: Rules, pegs: Iterable[int], what: str) -> list[str]:
    pegs = set(pegs)
    return (
        [f"{_listed(rules, pegs, 'and')} {'is' if len(pegs) == 1 else 'are'} {what}."]
        if pegs
        else []
    )


def _listed(rules: Rules, pegs: Iterable[int], conjunction: str) -> str:
    *others, last = (str(rules.symbols[peg]) for peg in sorted(pegs))
    return f"{', '.join(others)} {conjunction} {last}" if others else last
