"""Quick looks that spare most texts the rules. Every text here is in lower case."""

import re
import string

from spaces.masking.languages import LANGUAGES
from spaces.masking.numerals import MULTIPLIERS, REPEATERS, VALUES

NUMERALS = [*VALUES, *MULTIPLIERS, *REPEATERS]
ASCII_NUMERALS = {word.encode() for word in NUMERALS if word.isascii()}
LETTERS_ONLY = bytes(byte if chr(byte) in string.ascii_lowercase else ord(" ") for byte in range(256))
OTHER_LETTERS = "".join(sorted({letter for word in NUMERALS if not word.isascii() for letter in word}))
OTHER_NUMERALS = re.compile(
    rf"[{OTHER_LETTERS}](?:\W{{0,2}}|\W+\w{{1,2}}\W+)[{OTHER_LETTERS}]{{2}}|[{OTHER_LETTERS}](?:\W+[{OTHER_LETTERS}]){{2}}"
)
WORDS = [hint for language in LANGUAGES for hint in language.hints]
ASCII_WORDS = [hint for hint in WORDS if hint.isascii()]
KEYS = (
    "_",
    "k-",
    "pat-",
    "xox",
    "xapp",
    "pypi-",
    "eyj",
    "akia",
    "asia",
    "aiza",
    "sg.",
    "bearer ",
    ": basic ",
    "-----",
)


def of_numbers(text: str) -> bool:
    """One numeral makes no secret."""
    words = text.encode(errors="replace").translate(LETTERS_ONLY).split()
    if not ASCII_NUMERALS.isdisjoint(words) and sum(word in ASCII_NUMERALS for word in words) > 1:
        return True
    return not text.isascii() and bool(OTHER_NUMERALS.search(text))


def of_words(text: str) -> bool:
    return any(map(text.__contains__, ASCII_WORDS if text.isascii() else WORDS))


def of_keys(text: str) -> bool:
    return any(map(text.__contains__, KEYS))
