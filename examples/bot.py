"""Guess the first code that fits every row: mastermind arena examples/bot.py:guess"""

from itertools import product

from mastermind import score


def guess(rules, rows):
    """Return the next guess, as a code or as its text."""
    codes = product(rules.symbols, repeat=rules.pegs)
    secrets = (code for code in codes if rules.repeats == "always" or len(set(code)) == rules.pegs)
    untried = (code for code in secrets if not rows or code > rows[-1].guess)
    return next(code for code in untried if all(score(code, r.guess) == r.feedback for r in rows))
