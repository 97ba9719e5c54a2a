"""Game ids: a few characters that carry a game's rules and secret to any machine.

People keep and share ids, so the layout never changes; a new one takes an unused first character.
In Crockford's base 32, an id is:

    rules   one character for a preset, or `X` and five more
    salt    four characters, so that two games with one secret have different ids
    secret  its number among all secrets, shifted by a hash of the rules and the salt
    check   four characters: all the above modulo a prime
"""

import hashlib
import random
import re
from dataclasses import dataclass
from datetime import date
from typing import Self

from mastermind.core.errors import MastermindError, RulesError, quoted
from mastermind.core.numbering import index_of, secret_at
from mastermind.core.pegs import Code
from mastermind.core.rules import PRESETS, Repeats, Rules

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_PRESET_BY_LETTER = {"S": "standard", "D": "digits", "C": "classic", "P": "super", "B": "bulls"}
_CUSTOM = "X"
_REPEATS: tuple[Repeats, ...] = ("always", "guesses", "never")
_RULES_WIDTH, _SALT_WIDTH, _CHECK_WIDTH = 5, 4, 4
_SALTS = 32**_SALT_WIDTH
# With a prime modulus, one wrong character is always caught; other slips pass once in a million.
_PRIME = 1_048_573
_MIXER = 648_055
_LONGEST = 64


@dataclass(frozen=True)
class GameId:
    """What an id says. `secret` is None in a game against the adversary."""

    rules: Rules
    secret: Code | None
    salt: int

    @classmethod
    def fresh(cls, rules: Rules, secret: Code | None) -> Self:
        """An id that no earlier game is likely to have."""
        return cls(rules, secret, random.SystemRandom().randrange(_SALTS))

    @classmethod
    def seeded(cls, rules: Rules, secret: Code | None, seed: int) -> Self:
        """The id that this seed always gives to this game."""
        return cls(rules, secret, _stable_hash("seed", seed) % _SALTS)

    @classmethod
    def daily(cls, rules: Rules, day: date) -> Self:
        """The game of the day, the same for everyone."""
        number = _stable_hash("daily", day.isoformat(), _spell_rules(rules))
        number, salt = divmod(number, _SALTS)
        return cls(rules, secret_at(rules, number % rules.secret_count), salt)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read an id in any letter case, with or without its hyphens, or a whole shared result."""
        plain = (
            re.sub(r"[\s\ufeff-]", "", text.rpartition("--id")[2]).upper().translate(_LOOKALIKES)
        )
        refusal = MastermindError(f"{quoted(text)} is not a game id: check it for a typing mistake")
        body, check = plain[:-_CHECK_WIDTH], plain[-_CHECK_WIDTH:]
        if len(plain) > _LONGEST or not set(plain) <= set(_ALPHABET) or check != _check(body):
            raise refusal
        try:
            game_id = cls._from_body(body)
        except (KeyError, RulesError):
            raise MastermindError(f"the id {quoted(text)} needs a later version") from None
        if game_id._body() != body:
            raise refusal
        return game_id

    @classmethod
    def _from_body(cls, body: str) -> Self:
        salt_start = 1 + _RULES_WIDTH * body.startswith(_CUSTOM)
        secret_start = salt_start + _SALT_WIDTH
        rules = _read_rules(body[:salt_start])
        shifted = _number(body[secret_start:]) - _stable_hash("shift", body[:secret_start])
        index = shifted % (rules.secret_count + 1)
        secret = secret_at(rules, index) if index < rules.secret_count else None
        return cls(rules, secret, _number(body[salt_start:secret_start]))

    def _body(self) -> str:
        head = _spell_rules(self.rules) + _spell(self.salt, _SALT_WIDTH)
        secrets = self.rules.secret_count
        # The number after the last secret stands for the adversary.
        index = secrets if self.secret is None else index_of(self.rules, self.secret)
        shifted = (index + _stable_hash("shift", head)) % (secrets + 1)
        return head + _spell(shifted, (secrets.bit_length() + 4) // 5)

    def __str__(self) -> str:
        body = self._body()
        return "-".join(re.findall(".{1,4}", body + _check(body)))


def _spell_rules(rules: Rules) -> str:
    for letter, name in _PRESET_BY_LETTER.items():
        if PRESETS[name] == rules:
            return letter
    number = (rules.attempts * 16 + rules.pegs - 1) * 16 + rules.colors
    number = (number * 3 + _REPEATS.index(rules.repeats)) * 2 + rules.digits
    return _CUSTOM + _spell(number, _RULES_WIDTH)


def _read_rules(text: str) -> Rules:
    if not text.startswith(_CUSTOM):
        return PRESETS[_PRESET_BY_LETTER[text]]
    number, digits = divmod(_number(text[1:]), 2)
    number, repeats = divmod(number, 3)
    number, colors = divmod(number, 16)
    attempts, pegs = divmod(number, 16)
    return Rules(pegs + 1, colors, attempts, _REPEATS[repeats], bool(digits))


def _check(body: str) -> str:
    # The leading 1 makes leading zeros count.
    return _spell(_number("1" + body) * _MIXER % _PRIME, _CHECK_WIDTH)


def _stable_hash(*parts: object) -> int:
    text = ":".join(map(str, ("mastermind", *parts)))
    return int.from_bytes(hashlib.sha256(text.encode()).digest())


def _spell(number: int, width: int) -> str:
    return "".join(_ALPHABET[number >> 5 * place & 31] for place in reversed(range(width)))


def _number(text: str) -> int:
    return sum(_ALPHABET.index(letter) << 5 * place for place, letter in enumerate(text[::-1]))
