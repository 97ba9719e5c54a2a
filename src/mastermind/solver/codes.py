"""Many codes at once, as NumPy arrays with one row for each code. Nothing here is compiled."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mastermind.core.pegs import Code
from mastermind.core.rules import Rules
from mastermind.core.scoring import Feedback, Row

Codes = NDArray[np.uint8]
Indexes = NDArray[np.int32]
"""Places in `all_guesses`."""


@lru_cache(maxsize=4)
def list_codes(pegs: int, colors: int, repeats: bool) -> Codes:
    """Every code of this size, in order. Callers share the array, and must not change it."""
    codes = np.zeros((1, 0), np.uint8)
    for _ in range(pegs):
        last = np.tile(np.arange(colors, dtype=np.uint8), len(codes))[:, None]
        codes = np.hstack([np.repeat(codes, colors, axis=0), last])
        if not repeats:
            codes = codes[(codes[:, :-1] != last).all(axis=1)]
    return codes


def all_guesses(rules: Rules) -> Codes:
    """Every legal guess, in order."""
    return list_codes(rules.pegs, rules.colors, rules.repeats != "never")


def all_secrets(rules: Rules) -> Codes:
    """Every secret, in order."""
    return list_codes(rules.pegs, rules.colors, rules.repeats == "always")


def to_code(rules: Rules, pegs: Iterable[int]) -> Code:
    """A row of an array, as a `Code`."""
    return Code(map(rules.symbols.__getitem__, pegs))


def color_counts(codes: Codes, colors: int) -> Codes:
    """How often each color (first axis) appears in each code (second axis)."""
    columns = np.ascontiguousarray(codes.T)
    return np.array([(columns == color).sum(axis=0, dtype=np.uint8) for color in range(colors)])


def class_count(pegs: int) -> int:
    """How many feedbacks there can be. The last class is the win."""
    return pegs * (pegs + 3) // 2


def class_of(feedback: Feedback, pegs: int) -> int:
    """Number a feedback, by all its matches and then by the exact ones.

    The win moves down one place, to that of the feedback which no guess can get.
    """
    matches = feedback.exact + feedback.misplaced
    return min(matches * (matches + 1) // 2 + feedback.exact, class_count(pegs) - 1)


def feedback_of(feedback_class: int, pegs: int) -> Feedback:
    """The inverse of `class_of`."""
    if feedback_class == class_count(pegs) - 1:
        return Feedback(pegs, 0)
    matches = 0
    while feedback_class > matches:
        matches += 1
        feedback_class -= matches
    return Feedback(feedback_class, matches - feedback_class)


def classes(guesses: Codes, secrets: Codes) -> NDArray[np.uint8]:
    """The feedback class of every guess (first axis) against every secret (second axis)."""
    pegs, colors = guesses.shape[1], int(guesses.max(initial=0)) + 1
    exact = np.zeros((len(guesses), len(secrets)), np.uint8)
    matches = np.zeros_like(exact)
    for guessed, hidden in zip(guesses.T, np.ascontiguousarray(secrets.T), strict=True):
        exact += guessed[:, None] == hidden
    for guessed, hidden in zip(
        color_counts(guesses, colors), color_counts(secrets, colors), strict=True
    ):
        matches += np.minimum(guessed[:, None], hidden)
    # This is matches * (matches + 1) / 2, in a form that stays within a byte.
    return np.minimum((matches + 1) // 2 * (matches | 1) + exact, class_count(pegs) - 1)


def classes_against(guess: Code, secrets: Codes) -> NDArray[np.uint8]:
    """The feedback class of one guess against every secret."""
    first: NDArray[np.uint8] = classes(np.array([guess], np.uint8), secrets)[0]
    return first


def fits(row: Row, codes: Codes) -> NDArray[np.bool_]:
    """Which codes would have given this row's guess its feedback."""
    return np.equal(classes_against(row.guess, codes), class_of(row.feedback, len(row.guess)))


def narrow(codes: Codes, rows: Iterable[Row]) -> Codes:
    """The codes that fit every row."""
    for row in dict.fromkeys(rows):
        codes = codes[fits(row, codes)]
    return codes
