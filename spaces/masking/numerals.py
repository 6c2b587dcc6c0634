"""Reads numbers as they are said: "double four oh, um, 12" is 44012."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from spaces.masking.language import Language
from spaces.masking.languages import LANGUAGES, in_any
from spaces.masking.tokens import HARMLESS

VALUES = {word: value for language in LANGUAGES for word, value in language.numerals.items()}
MULTIPLIERS = {word: value for language in LANGUAGES for word, value in language.multipliers.items()}
REPEATERS = {word: value for language in LANGUAGES for word, value in language.repeaters.items()}
AMBIGUOUS = {word: digit for language in LANGUAGES for word, digit in language.ambiguous_endings.items()}
LONGEST_QUANTITY = 8  # Digits. A unit after a longer number belongs to the words that follow.


def _numeral(language: Language) -> str:
    words = sorted([*language.numerals, *language.multipliers, *language.repeaters], key=len, reverse=True)
    initials = "".join(sorted({word[0] for word in words}))
    return f"(?>(?=[{initials}])(?:{'|'.join(words)}))"


def _number_word(language: Language) -> str:
    return f"(?=NUMERAL)(?:{language.number_word})".replace("NUMERAL", _numeral(language))


WORD = re.compile(in_any(lambda language: _number_word(language)))
PIECE = re.compile(
    rf"(?=[0-9$€£₩¥])(?:(?P<harmless>(?<![0-9])(?ax:{HARMLESS}))|(?<![a-z0-9_])[0-9]++(?![a-z@_]))|{WORD.pattern}"
)
NUMERAL = re.compile(rf"[0-9]+|{in_any(_numeral)}")
GAP = re.compile(
    rf"[ ,.…()-]{{0,4}}+(?P<hesitation>(?:{in_any(lambda language: language.hesitation)}[ ,.…-]{{1,4}}+){{1,4}})?"
)
PAUSED = re.compile(r"[0-9]{1,4}[,.…]+ ")
UNIT = re.compile(in_any(lambda language: language.unit))
LOOKALIKE = re.compile(in_any(lambda language: language.lookalike))


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    digits: str
    is_spoken: bool  # It has words in it, so the rules for typed numbers cannot read it.
    singles: int  # Digits that were given one by one, as those of a time or a price are not.
    is_amount: bool  # "twelve thousand five hundred"
    has_pauses: bool  # "415, 555, 0132"


def numbers(text: str) -> Iterator[Number]:
    """All but dates, times, prices and counts. The text is in lower case."""
    for pieces, hesitates in _runs(text):
        sure = [piece for piece in pieces if not LOOKALIKE.fullmatch(piece[0])]
        if not sure:
            continue
        if all(piece[0].isdigit() for piece in sure):  # The "oh" of "oh 4412" is no digit.
            pieces = pieces[pieces.index(sure[0]) : pieces.index(sure[-1]) + 1]
        start, end = pieces[0].start(), pieces[-1].end()
        words = [word for piece in pieces for word in NUMERAL.findall(piece[0])]
        groups = _groups(words)
        digits = "".join(groups)
        if not digits or (len(digits) <= LONGEST_QUANTITY and UNIT.match(text, end)):
            continue
        in_words = not all(map(str.isdigit, words))
        if in_words and text[end : end + 1] in AMBIGUOUS and _lacks_a_digit(digits, pieces[-1][0]):
            digits, end = digits + AMBIGUOUS[text[end]], end + 1
        singles = sum(len(group) == 1 for group in groups) + sum(
            len(word) for word in words if word.isdigit()
        )
        is_amount = len(groups) == 1 and any(word in MULTIPLIERS for word in words)
        has_pauses = len(pieces) > 1 and all(
            PAUSED.fullmatch(text, a.start(), b.start()) for a, b in pairwise(pieces)
        )
        yield Number(start, end, digits, in_words or hesitates, singles, is_amount, has_pauses)


def digits_of(words: str) -> str:
    return "".join(_groups([word for piece in PIECE.finditer(words) for word in NUMERAL.findall(piece[0])]))


def _runs(text: str) -> Iterator[tuple[list[re.Match[str]], bool]]:
    pieces: list[re.Match[str]] = []
    hesitates = False
    for piece in PIECE.finditer(text):
        if piece["harmless"]:
            continue
        gap = GAP.fullmatch(text, pieces[-1].end(), piece.start()) if pieces else None
        if pieces and not gap:
            yield pieces, hesitates
            pieces, hesitates = [], False
        pieces.append(piece)
        hesitates = hesitates or bool(gap and gap["hesitation"])
    if pieces:
        yield pieces, hesitates


def _groups(words: list[str]) -> list[str]:
    """The numbers that the words add up to: "forty one eleven" is 41 and 11."""
    groups: list[str] = []
    room, times = 0, 1
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word in REPEATERS:
            room, times = 0, REPEATERS[word]
            continue
        if word in MULTIPLIERS:
            room = MULTIPLIERS[word]
            last = int(groups.pop()) if groups and len(groups[-1]) <= LONGEST_QUANTITY else 1
            groups.append(str(last - last % room + (last % room or 1) * room))
        elif word.isdigit():
            groups += [word[0]] * (times - 1) + [word]
            room = 0
        else:
            value, leaves = VALUES[word]
            # "eight hundred five five five" is 800 555.
            starts_digits = room > 10 and value < 10 and VALUES.get(following, (10,))[0] < 10
            if 0 < value < room and not starts_digits:
                groups[-1] = str(int(groups[-1]) + value)
            else:
                groups += [str(value)] * times
            room = leaves
        times = 1
    return groups


def _lacks_a_digit(digits: str, last_word: str) -> bool:
    """Numbers come in fours, so "오육칠이요" ends in 5672, and "오육칠팔이요" in 5678."""
    if digits.startswith("010"):
        return len(digits) == 10
    return (len(last_word) == 3 and len(digits) != 6) or len(digits) == 15
