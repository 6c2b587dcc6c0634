"""For each fact about to be written, the facts in its scope that it might restate or contradict."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Q, QuerySet

from facts import sql
from facts.embedding.embedders import Vectors
from facts.identical import Identical
from facts.meaning import NEAR
from facts.models import Fact, Handling, State
from facts.models.facts import live
from facts.search.area import Area
from facts.search.cache import pick
from facts.search.hnsw import EXACT_UP_TO
from facts.search.matrix import closest
from facts.search.nearest import nearest
from facts.search.shortlist import CACHED_UP_TO
from spaces.models import Scope, Space

NEAREST = 8


def standing() -> QuerySet[Fact]:
    """The facts that a write can still land on."""
    return Fact.objects.filter(live() | Q(status__in=[State.EXCLUDED, State.CONSOLIDATED, State.HELD]))


def comparable() -> QuerySet[Fact]:
    return standing().filter(handling__in=[Handling.PLAIN, Handling.PERSONAL])


@dataclass
class NewFact:
    """A fact that is not saved yet, and may never be."""

    fact: Fact
    vector: Vectors | None


class Candidates:
    """Looks everything up at once, then keeps track of what the same batch adds."""

    def __init__(self, space: Space, new_facts: Sequence[NewFact]) -> None:
        self.space, self.new_facts = space, new_facts
        self.scopes = {each.fact.scope_id: each.fact.scope for each in new_facts}
        self.sizes = {pk: scope.size for pk, scope in self.scopes.items()}
        self.near: dict[int, list[tuple[int, float]]] = defaultdict(list)
        self.earlier: dict[int, list[tuple[int, float]]] = defaultdict(list)
        self.facts: dict[int, Fact] = {}
        self.identical: dict[tuple[int, object], Identical] = defaultdict(Identical)
        self.keyed: dict[tuple[int, str], list[Fact]] = defaultdict(list)
        self.find_near()
        self.load_facts()

    def find_near(self) -> None:
        groups: dict[Scope, dict[int, Vectors]] = defaultdict(dict)
        for number, each in enumerate(self.new_facts):
            if each.vector is not None and each.fact.handling not in (Handling.LITERAL, Handling.SUMMARY):
                groups[each.fact.scope][number] = each.vector
        if not groups:
            return
        dimensions = len(next(each.vector for each in self.new_facts if each.vector is not None))
        small = [
            scope.pk
            for scope, group in groups.items()
            if 0 < scope.size <= min(CACHED_UP_TO * len(group), 2 * EXACT_UP_TO)
        ]
        wordings = sql.comparable_wordings(small) if small else []
        stored = pick(self.space.indexed_model, dimensions, (row[:2] for row in wordings))
        for scope, group in groups.items():
            numbers, vectors = list(group), np.array(list(group.values()))
            self.note(self.earlier, numbers, numbers, np.tril(vectors @ vectors.T, -1))
            if scope.pk in stored:
                passages, rows = stored[scope.pk].passages, stored[scope.pk].rows
                rows = rows[passages.positions[rows] == 0]
                self.note(
                    self.near, numbers, passages.facts[rows].tolist(), (vectors @ passages.vectors.T)[:, rows]
                )
            elif scope.size and scope.pk not in small:
                for number, vector in group.items():
                    found = nearest(Area.of(self.space, comparable(), [scope]), vector, NEAREST, "fact_id")
                    self.near[number] = [(pk, -distance) for pk, distance in found if -distance >= NEAR]

    def note(
        self,
        into: dict[int, list[tuple[int, float]]],
        numbers: list[int],
        others: list[int],
        cosines: Vectors,
    ) -> None:
        for number, row in zip(numbers, cosines, strict=True):
            into[number] = [(others[column], float(row[column])) for column in closest(row, NEAREST, NEAR)]

    def load_facts(self) -> None:
        new = [each.fact for each in self.new_facts]
        for fact in sql.candidates(new, list({pk for found in self.near.values() for pk, _cosine in found})):
            fact.scope = self.scopes[fact.scope_id]
            self.add(fact)

    def add(self, fact: Fact) -> None:
        self.facts[fact.pk] = fact
        self.identical[fact.scope_id, fact.digest].add(fact)
        if fact.key:
            self.keyed[fact.scope_id, fact.key].append(fact)

    def of(self, number: int, may_supersede: bool = False) -> list[tuple[Fact, float | None]]:
        """Identical facts first, then the nearest, then the newest with the same key."""
        new = self.new_facts[number].fact
        near = [(self.facts[pk], cosine) for pk, cosine in self.near[number] if pk in self.facts]
        near += [(self.new_facts[other].fact, cosine) for other, cosine in self.earlier[number]]
        near = sorted((pair for pair in near if pair[0].pk), key=lambda pair: -pair[1])[:NEAREST]
        found: dict[Fact, float | None] = dict.fromkeys(
            self.identical[new.scope_id, new.digest].like(new), 1.0
        )
        # Superseding must reach every one, and then leaves one. Otherwise only a few go to Review.
        retires = may_supersede and self.space.supersede_on_conflict and new.handling != Handling.PERSONAL
        keyed = self.with_key(new, math.inf if retires else NEAREST)
        for fact, cosine in [*near, *((fact, None) for fact in keyed)]:
            found.setdefault(fact, cosine)
        return list(found.items())

    def with_key(self, new: Fact, limit: float) -> list[Fact]:
        """The newest facts in use that have its key. One that is not is passed over only once."""
        waiting = self.keyed[new.scope_id, new.key]
        found: list[Fact] = []
        while waiting and len(found) < limit:
            if self.head(fact := waiting.pop()).state == State.LIVE:
                found.append(fact)
        waiting.extend(reversed(found))
        return found

    def head(self, fact: Fact) -> Fact:
        """The fact that agents see in this one's place: itself, unless it was consolidated."""
        if fact.status != State.CONSOLIDATED or fact.successor_id is None:
            return fact
        if fact.successor_id not in self.facts:
            self.facts[fact.successor_id] = Fact.objects.select_related("scope").get(pk=fact.successor_id)
        return self.head(self.facts[fact.successor_id])
