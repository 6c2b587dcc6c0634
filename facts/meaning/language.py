"""The interface that each language's module implements, and the types that it returns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol


class Tag(Enum):
    """The classes of word that matter when two statements are compared."""

    NAME = auto()  # Leeds, Norvik
    LITERAL = auto()  # 12, $, kim@example.com
    TIME = auto()  # Monday, evening, monthly
    PERSON = auto()  # son, landlord
    CONDITION = auto()  # if, unless
    HEDGE = auto()  # sometimes, might
    OTHER_TIME = auto()  # formerly, ago
    CHANGE = auto()  # now, switched
    NEW = auto()  # new, which announces a change only of an attribute
    ADDITION = auto()  # also, another
    ATTRIBUTE = auto()  # Always has one value: phone, rent, default.
    CHOICE = auto()  # Usually has one value: prefer, pay, favourite.
    PLACE = auto()  # Has one value, which may be named at several levels: residence, employer.
    MANY = auto()  # Has several values at once: allergic, like, speak.
    LABEL = auto()  # The number after it is an identifier: order, ticket. On a literal: it is one.
    LIGHT = auto()  # Adds little meaning: have, get, thing.


@dataclass(slots=True)
class Term:
    """A content word. Synonyms and antonyms share one `concept`."""

    word: str
    concept: str
    tags: frozenset[Tag]
    role: str = ""  # Its preposition or particle, named in English: "to", "from", "than", "subject".
    antonym: bool = False
    negated: bool = False
    predicate: bool = False


@dataclass(slots=True)
class Clause:
    terms: list[Term] = field(default_factory=list)
    subject: list[Term] = field(default_factory=list)  # A, if the clause has the form "A is B".
    negations: int = 0
    past: bool = False
    indefinite: bool = False  # "A card is locked" does not say which card.
    symmetric: bool = False  # Its nouns can change places: "tea and coffee".
    pronouns: frozenset[str] = frozenset()  # Those of the third person.


@dataclass(frozen=True, slots=True)
class Wording:
    """A text in standard spelling, without spaces or register."""

    letters: str
    spaces: frozenset[int]
    optional: dict[int, str]  # The position and role of each article or particle that may be left out.

    @classmethod
    def of(cls, words: Iterable[tuple[str, str]]) -> "Wording":
        """Each word comes with the role of its last letter if that letter is optional, or else with ""."""
        pieces, spaces, optional, length = [], set(), {}, 0
        for word, role in words:
            # Brackets keep "1 23" apart from "12 3".
            pieces.append(f"<{word}>" if word[-1:].isdigit() and not word[0].isalpha() else word)
            length += len(pieces[-1])
            spaces.add(length)
            if role:
                optional[length - 1] = role
        return cls("".join(pieces), frozenset(spaces), optional)


class Language(Protocol):
    SCRIPT: re.Pattern[str]
    CITIES: frozenset[str]
    HOME: frozenset[str]  # The two concepts that both name where someone lives.
    NEGATIVE_PREFIXES: tuple[str, ...]

    def wordings(self, text: str) -> list[Wording]:
        """Every reading of the text's surface. Two texts fold if they share one, so this must be exact."""

    def parse(self, text: str) -> Clause:
        """The content of a short statement. This may be approximate."""
