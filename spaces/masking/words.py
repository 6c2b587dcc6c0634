"""Tells the words of a password or an address from the words of the sentence around it."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from spaces.masking import numerals
from spaces.masking.languages import in_any
from spaces.masking.questions import MASKED

LONGEST = 200
ENDING = re.compile(rf"(?<=.){in_any(lambda language: language.ending)}\Z")
SPELLING = re.compile(in_any(lambda language: language.spelling))
ORDINARY = re.compile(in_any(lambda language: language.ordinary))
STATE = re.compile(in_any(lambda language: language.state))
INFLECTED = re.compile(in_any(lambda language: language.inflected))
ODD = re.compile(r"[0-9@#$%^&*_+=]|.!.")
PUNCTUATION = ".,;:?)]}\"'”’…"


class Kind(Enum):
    ODD = auto()  # "hunter2"
    SPELT = auto()  # "h", "two", "underscore"
    PLAIN = auto()  # "hunter"
    INFLECTED = auto()  # "hunting"
    STATE = auto()  # "wrong"
    ORDINARY = auto()  # "because"


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    text: str
    kind: Kind
    has_ending: bool
    is_last: bool  # Punctuation or an ending follows.


def read(match: re.Match[str]) -> Word:
    """A run of characters between spaces, without its punctuation and ending."""
    whole = match[0].rstrip(PUNCTUATION)
    if not ODD.search(whole):
        whole = whole.rstrip("!")
    ending = ENDING.search(whole, max(len(whole) - 10, 0))
    text = whole[: ending.start()] if ending else whole
    kind = _kind(text.replace("’", "'"))
    if ending and kind is Kind.PLAIN and ORDINARY.fullmatch(whole) and ending[0] == whole[-1]:
        kind = Kind.ORDINARY
    is_last = len(text) < len(match[0])
    return Word(match.start(), match.start() + len(text), text, kind, bool(ending), is_last)


def _kind(text: str) -> Kind:
    if not text or MASKED.search(f"{text}]") or "://" in text:
        return Kind.ORDINARY
    if text.isdigit():
        return Kind.SPELT
    if ODD.search(text):
        return Kind.ODD if any(map(str.isalnum, text)) else Kind.ORDINARY
    if len(text) > LONGEST:
        return Kind.PLAIN
    if numerals.WORD.fullmatch(text) or SPELLING.fullmatch(text):
        return Kind.SPELT
    if ORDINARY.fullmatch(text) or not text[0].isalpha():
        return Kind.ORDINARY
    if STATE.fullmatch(text):
        return Kind.STATE
    return Kind.INFLECTED if INFLECTED.fullmatch(text) else Kind.PLAIN
