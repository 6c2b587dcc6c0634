"""What a text is taken apart into."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Shape(Enum):
    WORD = auto()
    NAME = auto()
    NUMBER = auto()
    TIME = auto()
    FREQUENCY = auto()
    CODE = auto()
    CONTACT = auto()
    SYMBOL = auto()


class Term(NamedTuple):
    """A content word. Its role is the preposition or particle that goes with it."""

    concept: str
    shape: Shape = Shape.WORD
    role: str = ""
    unit: str = ""
    opposite: bool = False

    @property
    def key(self) -> str:
        return self.concept + self.unit


@dataclass(frozen=True, slots=True)
class Wording:
    """A text without its spacing and register. `particles` holds the role of each one that may be left out."""

    letters: str
    particles: dict[int, str] = field(default_factory=dict)
    # Where the spaces and the articles stood.
    spaces: frozenset[int] = frozenset()
    articles: dict[int, str] = field(default_factory=dict)


@dataclass(slots=True)
class Clause:
    terms: list[Term] = field(default_factory=list)
    negations: int = 0
    past: bool = False
    verb_first: bool = False
    # Where B starts in "A is B".
    complement: int | None = None
