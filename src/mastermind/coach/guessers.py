"""The computer's codebreakers."""

import random
import time
from collections.abc import Callable
from functools import lru_cache

from mastermind import solver
from mastermind.coach import limits
from mastermind.core.errors import MastermindError
from mastermind.core.numbering import MOST_LISTED
from mastermind.core.pegs import Code
from mastermind.core.players import Guesser
from mastermind.core.rules import Rules
from mastermind.core.scoring import Row

GUESSERS = ("random", "consistent", *solver.STRATEGIES)


def make_guesser(
    name: str, rules: Rules, seed: int, progress: Callable[[solver.Progress], None]
) -> Guesser:
    """One of `GUESSERS`. A strategy is built whole first, which `progress` hears about."""
    chance = random.Random(seed)
    if name == "random":
        return lambda rules, _: _any_guess(rules, chance)
    if name == "consistent":
        return _consistent_guesser(chance)
    return solver.solve(rules, name, progress=progress).strategy


def _any_guess(rules: Rules, chance: random.Random) -> Code:
    draw = chance.sample if rules.repeats == "never" else chance.choices
    return Code(draw(rules.symbols, k=rules.pegs))


def _consistent_guesser(chance: random.Random) -> Guesser:
    from mastermind.solver import codes, sampling

    @lru_cache(maxsize=2)
    def candidates(rules: Rules, rows: tuple[Row, ...]) -> codes.Codes:
        if rows and rules.secret_count <= MOST_LISTED:
            return codes.narrow(candidates(rules, rows[:-1]), rows[-1:])
        return sampling.find_candidates(
            rules, rows, time.monotonic() + limits.SAMPLING_FOR_HINT
        ).codes

    def guess(rules: Rules, rows: tuple[Row, ...]) -> Code:
        fitting = candidates(rules, rows)
        if not len(fitting):
            raise MastermindError("no code that fits was found in time")
        return codes.to_code(rules, fitting[chance.randrange(len(fitting))])

    return guess
