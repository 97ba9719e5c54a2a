"""Counting through the secrets in order, without listing them."""

from mastermind.core.errors import RulesError
from mastermind.core.pegs import Code
from mastermind.core.rules import Rules

MOST_LISTED = 2**20
"""The most codes that the solver and the adversary will hold in a list."""


def require_listable(rules: Rules, purpose: str) -> None:
    """Raise if there are too many codes to go through them all."""
    if rules.guess_count > MOST_LISTED:
        raise RulesError(
            f"these rules have {rules.guess_count:,} codes, "
            f"and the limit for {purpose} is {MOST_LISTED:,}"
        )


def secret_at(rules: Rules, index: int) -> Code:
    """Number `index` of all the secrets in order, from 0 to `secret_count - 1`."""
    available, pegs = list(rules.symbols), []
    codes_left = rules.secret_count
    for _ in range(rules.pegs):
        codes_left //= len(available)
        place, index = divmod(index, codes_left)
        pegs.append(available[place] if rules.repeats == "always" else available.pop(place))
    return Code(pegs)


def index_of(rules: Rules, secret: Code) -> int:
    """Where `secret` comes among all the secrets: the inverse of `secret_at`."""
    available, index = list(rules.symbols), 0
    for peg in secret:
        index = index * len(available) + available.index(peg)
        if rules.repeats != "always":
            available.remove(peg)
    return index
