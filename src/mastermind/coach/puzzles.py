"""Deduction puzzles: a few rows that leave exactly one code."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mastermind.core.errors import MastermindError
from mastermind.core.numbering import require_listable
from mastermind.core.pegs import Code
from mastermind.core.rules import Rules, counted
from mastermind.core.scoring import Row, score
from mastermind.solver import codes

_WORK = 3_000_000
"""Tries at a puzzle stop when they have gone through about this many codes."""
_FEWEST_TRIES, _MOST_TRIES = 10, 400


class NoPuzzleError(MastermindError):
    """No puzzle was found with as few rows as the rules have attempts."""


@dataclass(frozen=True)
class Puzzle:
    """Only `solution` fits the rows. None of them is the solution, and each is needed."""

    rows: tuple[Row, ...]
    solution: Code


def make_puzzles(rules: Rules, seed: int | None = None) -> Iterator[Puzzle]:
    """Puzzles without end, each with at most `rules.attempts` rows."""
    require_listable(rules, "a puzzle")
    chance = random.Random(seed)
    tries = range(min(max(_WORK // rules.secret_count, _FEWEST_TRIES), _MOST_TRIES))
    while True:
        drafts = (_make_puzzle(rules, chance) for _ in tries)
        puzzle = next((each for each in drafts if not 0 < rules.attempts < len(each.rows)), None)
        if puzzle is None:
            raise NoPuzzleError(
                f"no puzzle of at most {counted(rules.attempts, 'row')} was found under these "
                "rules: allow more attempts"
            )
        yield puzzle


def _make_puzzle(rules: Rules, chance: random.Random) -> Puzzle:
    secrets, guesses = codes.all_secrets(rules), codes.all_guesses(rules)
    solution = codes.to_code(rules, secrets[chance.randrange(len(secrets))])
    fitting: dict[Row, NDArray[np.bool_]] = {}
    # This ends: any other code is ruled out by guessing that code, if by nothing else.
    while not _leave_one(list(fitting.values())):
        guess = codes.to_code(rules, guesses[chance.randrange(len(guesses))])
        if guess != solution:
            row = Row(guess, score(solution, guess))
            fitting[row] = codes.fits(row, secrets)
    for row in list(fitting):
        if _leave_one([fits for other, fits in fitting.items() if other != row]):
            del fitting[row]
    return Puzzle(tuple(fitting), solution)


def _leave_one(fitting: list[NDArray[np.bool_]]) -> bool:
    return bool(fitting) and int(np.count_nonzero(np.all(fitting, axis=0))) == 1
