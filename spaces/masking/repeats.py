"""Finds a secret again where it is read back or repeated, whether typed or in words."""

import re
from collections.abc import Iterator

from spaces.masking import cues, numerals, words
from spaces.masking.placeholders import Secret, Span
from spaces.masking.questions import MASKED

WINDOW = 6  # Digits. So many in a row are no coincidence.
SHORTEST_WORD, LONGEST_WORD = 4, 40
CREDENTIALS = (Secret.PASSWORD, Secret.CODE, Secret.KEY)
PART = re.compile(rf"{MASKED.pattern}|{numerals.WORD.pattern}|[0-9]+|[a-z]+|[^\W0-9a-z_]")
SYMBOL = re.compile(r"[!@#$%^&*]{0,4}")


class Known:
    """The secrets of one conversation. Every text here is in lower case."""

    def __init__(self) -> None:
        self._digits: dict[str, Secret] = {}
        self._words: dict[str, Secret] = {}
        self._word_starts: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._digits or self._words)

    def add(self, text: str, secret: Secret) -> None:
        if secret is Secret.EMAIL:
            return
        spelling = "".join(part for part, _match in _parts(text)) if secret in CREDENTIALS else ""
        if spelling and not spelling.isdigit():
            if len(spelling) >= SHORTEST_WORD:
                self._words[spelling[:LONGEST_WORD]] = secret
                self._word_starts.update(spelling[:end] for end in range(1, LONGEST_WORD))
            return
        digits = numerals.digits_of(text)
        windows = [digits[start : start + WINDOW] for start in range(len(digits) - WINDOW + 1)]
        fours = [digits[end - 4 : end] for end in range(len(digits), 3, -4)]
        self._digits |= dict.fromkeys([digits, *windows, *fours], secret)

    def repeats(self, text: str) -> Iterator[Span]:
        for number in numerals.numbers(text) if self._digits else ():
            if (secret := self._of_digits(number.digits)) and not number.is_amount:
                cue = cues.before(text[max(number.start - cues.REACH, 0) : number.start])
                if not (cue and cue.is_adjacent and not cue.secret):
                    yield number.start, number.end, secret
        if self._words:
            yield from self._repeated_words(text)

    def _of_digits(self, digits: str) -> Secret | None:
        if len(digits) <= WINDOW:
            return self._digits.get(digits) if len(digits) >= 3 else None
        found = [
            self._digits.get(digits[start : start + WINDOW]) for start in range(len(digits) - WINDOW + 1)
        ]
        return found[0] if all(found[:-1]) else None

    def _repeated_words(self, text: str) -> Iterator[Span]:
        parts = list(_parts(text))
        for first, (_part, start) in enumerate(parts):
            spelling = ""
            for part, end in parts[first : first + LONGEST_WORD]:
                spelling += part
                if secret := self._words.get(spelling[:LONGEST_WORD]):
                    symbols = SYMBOL.match(text, end.end())
                    yield start.start(), (symbols or end).end(), secret
                if spelling not in self._word_starts:
                    break


def _parts(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """So that "hunter2", "hunter two" and "h u n t e r 2" are spelt alike."""
    matches = list(PART.finditer(text))
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        part = match[0]
        if part != "o" and numerals.WORD.fullmatch(part):
            digits = numerals.digits_of(part)
            # The "forty" of "forty one" gives one digit.
            pair = numerals.digits_of(f"{part} {following[0]}") if following and len(digits) == 2 else digits
            yield digits[0] if len(pair) == 2 and pair != digits else digits, match
        elif len(part) <= 2 or not words.SPELLING.fullmatch(part):
            yield part, match
