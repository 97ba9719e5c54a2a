"""Reading pegs as people type them. Whether they make a legal code is for `Rules` to say."""

import difflib
import re
from collections.abc import Sequence

from mastermind.core.errors import AmbiguousCodeError, MalformedCodeError, MastermindError, quoted
from mastermind.core.pegs import DIGITS, KEYS, Code, Color

LONGEST_TEXT = 1000

_WORD = re.compile(r"[^\s,;\ufeff]+")
_NAME = re.compile("|".join(color.name for color in Color))


def split_words(text: str) -> list[str]:
    """The words between spaces, commas and semicolons."""
    if len(text) > LONGEST_TEXT:
        raise MalformedCodeError(f"that is too long: the limit is {LONGEST_TEXT} characters")
    return _WORD.findall(text)


def read_digits(text: str, colors: int) -> list[int]:
    """The digits in `text`, for a game that uses the first `colors` of them."""
    characters = "".join(split_words(text))
    for character in characters:
        # Not str.isdigit, which also accepts superscripts and other scripts' digits.
        if character not in DIGITS:
            raise MalformedCodeError(f"{quoted(character)} is not a digit from 0 to {colors - 1}")
    return [int(character) for character in characters]


def read_colors(text: str, colors: int) -> list[int]:
    """The colors in `text`, for a game that uses the first `colors` of them."""
    return [color for word in split_words(text) for color in _read_word(word, colors)]


def read_alike(*codes: Sequence[object]) -> list[Sequence[object]]:
    """Put codes in the same terms when no rules say how to read their text.

    Text that spells no code stays a sequence of characters, unless it was clearly meant as one.
    """
    texts = list(map(_as_text, codes))
    # `str(code)` must always read back, although "OR" is also how ORANGE begins.
    if all(set(text) <= set(KEYS) for text in texts):
        return list(texts)
    has_letters = any(character.isalpha() for character in "".join(texts))

    def read(code: Sequence[object], text: str) -> Sequence[object]:
        if all(isinstance(peg, int) for peg in code):
            return code
        # Nine colors is the most whose places can be run together, as in "1234".
        colors = 9 if text.isdigit() else len(Color)
        return read_colors(text, colors) if has_letters else read_digits(text, len(DIGITS))

    try:
        return list(map(read, codes, texts))
    except MastermindError:
        is_phrase = any(isinstance(code, str) and len(split_words(code)) > 1 for code in codes)
        if is_phrase or any(isinstance(code, Code) for code in codes):
            raise
        return list(codes)


def _as_text(code: Sequence[object]) -> str:
    return str(code) if isinstance(code, str | Code) else " ".join(map(str, code))


def _read_word(word: str, colors: int) -> list[Color]:
    letters = word.upper()
    begun = [color for color in Color if color.name.startswith(letters)]
    if len(letters) > 1 and len(begun) > 1:
        raise AmbiguousCodeError(f"{quoted(word)} could be {' or '.join(map(str, begun))}")
    if len(letters) > 1 and begun:
        return begun
    if set(letters) <= set(KEYS):
        return [Color(KEYS.index(key)) for key in letters]
    if set(letters) <= set(DIGITS):
        return _read_places(word, colors)
    names = _NAME.findall(letters)
    if "".join(names) == letters:
        return [Color[name] for name in names]
    raise MalformedCodeError(f"{quoted(word)} is not a color; {_advice(letters, colors)}")


def _read_places(word: str, colors: int) -> list[Color]:
    if colors < 10:
        places = [int(digit) for digit in word]
    elif len(word) == 1 or 10 <= int(word) <= colors:
        places = [int(word)]
    else:
        raise AmbiguousCodeError(
            f"{quoted(word)} is unclear with {colors} colors: put spaces between numbers"
        )
    for place in places:
        if not 1 <= place <= colors:
            raise MalformedCodeError(f"there is no color {place}: they count from 1 to {colors}")
    return [Color(place - 1) for place in places]


def _advice(letters: str, colors: int) -> str:
    names = [Color(index).name for index in range(colors)]
    nearest = difflib.get_close_matches(letters, names, n=1, cutoff=0.5)
    if nearest:
        return f"did you mean {nearest[0]}?"
    return f"use color names or the keys {' '.join(KEYS[:colors])}"
