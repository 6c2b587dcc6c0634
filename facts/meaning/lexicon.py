"""The word lists, indexed by the concept that each word stands for."""

import threading
from functools import lru_cache

import Stemmer

from facts.meaning.words import classes, senses

_stemmer = Stemmer.Stemmer("english")
_stemmer_lock = threading.Lock()  # A Snowball stemmer keeps state between calls.


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    with _stemmer_lock:
        return _stemmer.stemWord(word)


def _index_senses() -> dict[str, tuple[str, bool]]:
    index: dict[str, tuple[str, bool]] = {}
    for line in (senses.OPPOSITES.strip() + senses.SYNONYMS).splitlines():
        positive, _, negative = line.partition("|")
        head = stem(positive.split()[0])
        index |= {stem(word): (head, False) for word in positive.split()}
        index |= {stem(word): (head, True) for word in negative.split()}
    return index


_SENSES = _index_senses()


def sense(word: str) -> tuple[str, bool]:
    """The word's concept, and whether the word is its opposite."""
    root = stem(word)
    return _SENSES.get(root, (root, False))


def concepts(text: str) -> frozenset[str]:
    return frozenset(sense(word)[0] for word in text.split())


PEOPLE = concepts(classes.PEOPLE)
CONDITIONS = concepts(classes.CONDITIONS)
HEDGES = concepts(classes.HEDGES)
FORMER = concepts(classes.FORMER)
FUTURE = concepts(classes.FUTURE)
CURRENT = concepts(classes.CURRENT)
CHANGES = concepts(classes.CHANGES)
ATTRIBUTES = concepts(classes.ATTRIBUTES)
SELECTORS = concepts(classes.SELECTORS)
TIERS = concepts(classes.TIERS)
NUMBERED = concepts(classes.NUMBERED)
MANY_VALUED = concepts(classes.MANY_VALUED)
EVENTS = concepts(classes.EVENTS)
LIGHT = concepts(classes.LIGHT)
ROUTINES = concepts(classes.ROUTINES)
TIER_NAMES = concepts(classes.TIER_NAMES)
RANKS = concepts(classes.RANKS)
UNDOABLE = concepts(classes.UNDOABLE)
HABITS = concepts(classes.HABITS)
MONTHS_AND_DAYS = concepts(classes.MONTHS_AND_DAYS)
PERIODS = concepts(classes.PERIODS)
FREQUENCIES = concepts(classes.FREQUENCIES)
TIME_UNITS = concepts(classes.TIME_UNITS)
BROAD_PLACES = concepts(classes.BROAD_PLACES)
SEVERAL = concepts(classes.SEVERAL)
SIDE_JOBS = concepts(classes.SIDE_JOBS) | PERIODS
ANIMATE = PEOPLE | concepts(classes.ANIMATE)
EMPLOYER = concepts("employer")
PREFER = concepts("prefer")
WHEREABOUTS = concepts("residence employer")

_KNOWN = frozenset(_SENSES).union(
    PEOPLE, ATTRIBUTES, SELECTORS, NUMBERED, HEDGES, FORMER, CURRENT, BROAD_PLACES, PERIODS, TIERS
)


def known(word: str) -> bool:
    return stem(word) in _KNOWN
