"""Finds which facts with the same words may be the same fact, without comparing each."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from facts.models import Fact, State
from facts.restatement import DATED_KINDS

NEAR_DAYS = range(-3, 4)  # One day anywhere, and a fold may have moved a fact's time within that.


class Identical:
    """The facts of one scope that have one text. Each set of them is an integer, with a bit for each fact.

    A fold only adds a key or metadata to a fact, so what is noted here never rules out too much.
    """

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.standing = self.dated = 0
        self.with_name: dict[Hashable, int] = defaultdict(int)
        self.with_value: dict[Hashable, int] = defaultdict(int)
        self.on_day: dict[int, int] = defaultdict(int)

    def add(self, fact: Fact) -> None:
        bit = 1 << len(self.facts)
        self.facts.append(fact)
        self.standing |= bit
        self.dated |= bit if fact.kind in DATED_KINDS else 0
        self.on_day[fact.observed_at.toordinal()] |= bit
        for name, value in traits(fact):
            self.with_name[name] |= bit
            self.with_value[name, value] |= bit

    def like(self, new: Fact) -> Iterator[Fact]:
        """Oldest first, all but those that a key, a metadata value or the day of an event tells apart."""
        near = sum(self.on_day.get(new.observed_at.toordinal() + days, 0) for days in NEAR_DAYS)
        left = self.standing & (near if new.kind in DATED_KINDS else near | ~self.dated)
        for name, value in traits(new):
            left &= self.with_value.get((name, value), 0) | ~self.with_name.get(name, 0)
        while left:
            bit = left & -left
            left ^= bit
            if (fact := self.facts[bit.bit_length() - 1]).status == State.SUPERSEDED:
                self.standing ^= bit
            else:
                yield fact


def traits(fact: Fact) -> list[tuple[str | None, Hashable]]:
    """Its metadata, and its key under a name that no metadata has."""
    named: list[tuple[str | None, Hashable]] = [
        (name, frozen(value)) for name, value in fact.metadata.items()
    ]
    return [*named, (None, fact.key)] if fact.key else named


def frozen(value: Any) -> Hashable:
    if isinstance(value, dict):
        return frozenset((name, frozen(item)) for name, item in value.items())
    return tuple(map(frozen, value)) if isinstance(value, list) else value
