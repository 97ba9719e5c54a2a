"""The rules of a game: what a code is, and how many attempts there are."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Literal, get_args

from mastermind.core.errors import IllegalCodeError, MalformedCodeError, RulesError, quoted
from mastermind.core.notation import read_colors, read_digits
from mastermind.core.pegs import DIGITS, KEYS, Code, CodeLike, Color

Repeats = Literal["always", "guesses", "never"]

MOST_PEGS = 16
MOST_ATTEMPTS = 10_000


@dataclass(frozen=True)
class Rules:
    """The size of a game. `attempts=0` sets no limit.

    `repeats` says where a color may appear twice: "always", only in "guesses", or "never".
    """

    pegs: int = 4
    colors: int = 8
    attempts: int = 10
    repeats: Repeats = "never"
    digits: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.digits, bool):
            raise RulesError(f"digits must be true or false, not {quoted(self.digits)}")
        _require_within("pegs", self.pegs, 1, MOST_PEGS)
        _require_within(f"{self._noun}s", self.colors, 2, len(DIGITS if self.digits else KEYS))
        _require_within("attempts", self.attempts, 0, MOST_ATTEMPTS)
        if self.repeats not in get_args(Repeats):
            raise RulesError(f"repeats is always, guesses or never, not {quoted(self.repeats)}")
        if self.repeats != "always" and self.pegs > self.colors:
            raise RulesError(
                f"{self.pegs} different pegs cannot be made from {self.colors} {self._noun}s: "
                f"allow repeats, or use more {self._noun}s"
            )

    @staticmethod
    def preset(name: str) -> "Rules":
        """The rules called standard, digits, classic, super or bulls."""
        try:
            return PRESETS[name.strip().lower()]
        except KeyError:
            raise RulesError(
                f"no rules are called {quoted(name)}: use {', '.join(PRESETS)}"
            ) from None

    @property
    def symbols(self) -> Code:
        """The colors or digits in play, in order."""
        return _first_symbols(self.colors, self.digits)

    @property
    def secret_count(self) -> int:
        """How many secrets there are."""
        if self.repeats == "always":
            return int(self.colors**self.pegs)
        return math.perm(self.colors, self.pegs)

    @property
    def guess_count(self) -> int:
        """How many legal guesses there are."""
        return self.secret_count if self.repeats == "never" else int(self.colors**self.pegs)

    def parse(self, text: CodeLike) -> Code:
        """The legal guess that `text` spells. A code, or a list of pegs, is checked and kept."""
        pegs = self._read(text)
        check_pegs(self, pegs)
        if len(pegs) < self.pegs:
            raise IllegalCodeError(f"too few pegs: {len(pegs)}, and a code has {self.pegs}")
        return Code(map(self.symbols.__getitem__, pegs))

    def parse_secret(self, text: CodeLike) -> Code:
        """Like `parse`, for a secret, which may be denied the repeats that a guess is allowed."""
        code = self.parse(text)
        if self.repeats == "guesses":
            _refuse_repeats(self, code, "the secret")
        return code

    @property
    def _noun(self) -> str:
        return "digit" if self.digits else "color"

    def _read(self, code: object) -> list[int]:
        if isinstance(code, Code):
            return list(code)
        if isinstance(code, str):
            # `str(code)` must always read back, although "OR" is also how ORANGE begins.
            if not self.digits and len(code) == self.pegs and set(code.upper()) <= set(KEYS):
                return list(Code(code.upper()))
            return read_pegs(self, code)
        try:
            items: list[object] = list(code)  # type: ignore[call-overload]
        except TypeError:
            raise MalformedCodeError(
                f"{quoted(code)} is not a code: give text, or a list of pegs"
            ) from None
        return [peg for item in items for peg in self._read_item(item)]

    def _read_item(self, item: object) -> list[int]:
        if isinstance(item, str):
            return read_pegs(self, item)
        if not isinstance(item, Integral):
            raise MalformedCodeError(f"{quoted(item)} is not a {self._noun}")
        return [item if isinstance(item, Color) else int(item)]

    def __str__(self) -> str:
        for name, rules in PRESETS.items():
            if rules == self:
                return name
        return summary(self)


def summary(rules: Rules) -> str:
    """The rules in a line, such as `4 pegs, 8 colors, no repeats, 10 attempts`."""
    symbols = f"digits 0-{rules.colors - 1}" if rules.digits else f"{rules.colors} colors"
    repeats = {"always": "repeats", "guesses": "repeats in guesses", "never": "no repeats"}
    attempts = counted(rules.attempts, "attempt") if rules.attempts else "no attempt limit"
    return f"{counted(rules.pegs, 'peg')}, {symbols}, {repeats[rules.repeats]}, {attempts}"


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 peg`, `1,680 codes`, `5 guesses`."""
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def read_pegs(rules: Rules, text: str) -> list[int]:
    """The pegs in `text`, however few or many."""
    return (read_digits if rules.digits else read_colors)(text, rules.colors)


def check_pegs(rules: Rules, pegs: Sequence[int]) -> None:
    """Raise unless `pegs` is a legal guess, or the beginning of one."""
    for peg in pegs:
        if not 0 <= peg < rules.colors:
            keys = " ".join(str(rules.symbols))
            raise IllegalCodeError(f"{peg} is not in this game, which uses {keys}")
    if len(pegs) > rules.pegs:
        raise IllegalCodeError(f"too many pegs: {len(pegs)}, and a code has {rules.pegs}")
    if rules.repeats == "never":
        _refuse_repeats(rules, pegs, "a code")


@functools.cache
def _first_symbols(count: int, digits: bool) -> Code:
    return Code((DIGITS if digits else KEYS)[:count])


def _refuse_repeats(rules: Rules, pegs: Sequence[int], what: str) -> None:
    if len(set(pegs)) < len(pegs):
        peg = max(pegs, key=pegs.count)
        often = "twice" if pegs.count(peg) == 2 else f"{pegs.count(peg)} times"
        raise IllegalCodeError(f"{rules.symbols[peg]} is used {often}, and {what} has no repeats")


def _require_within(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise RulesError(
            f"the number of {name} must be from {least} to {most}, not {quoted(value)}"
        )


PRESETS = {
    "standard": Rules(),
    "digits": Rules(4, 6, 10, "always", digits=True),
    "classic": Rules(4, 6, 10, "always"),
    "super": Rules(5, 8, 12, "always"),
    "bulls": Rules(4, 10, 10, "never", digits=True),
}
