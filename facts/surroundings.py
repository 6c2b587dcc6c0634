"""For each fact about to be written, the facts in its scope that it might restate or contradict."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Q
from django.utils import timezone

from facts.embedding.embedders import Vectors
from facts.meaning import NEAR
from facts.models import Fact, Handling, State
from facts.search.area import Area
from facts.search.matrix import closest, load_vectors
from facts.search.nearest import EXACT_UP_TO, nearest
from spaces.models import Scope, Space

NEAREST = 8
LOADED_PER_WRITE = 400  # Loading this many vectors costs about as much as one search in Postgres.


@dataclass
class Arrival:
    """A fact that is not saved yet, and may never be."""

    fact: Fact
    vector: Vectors | None


class Surroundings:
    """Looks everything up at once, then keeps track of what the same batch adds."""

    def __init__(self, space: Space, arrivals: Sequence[Arrival]) -> None:
        self.space, self.arrivals = space, arrivals
        self.scopes = {each.fact.scope_id: each.fact.scope for each in arrivals}
        self.standing = Fact.objects.filter(
            Q(status__in=[State.EXCLUDED, State.CONSOLIDATED])
            | Q(Q(expires_at=None) | Q(expires_at__gt=timezone.now()), status=State.LIVE)
        )
        self.near: dict[int, list[tuple[int, float]]] = defaultdict(list)
        self.earlier: dict[int, list[tuple[int, float]]] = defaultdict(list)
        self.facts: dict[int, Fact] = {}
        self.named: dict[tuple[int, object], list[Fact]] = defaultdict(list)
        self.find_near()
        self.load_facts()

    def find_near(self) -> None:
        groups: dict[Scope, dict[int, Vectors]] = defaultdict(dict)
        for number, each in enumerate(self.arrivals):
            if each.vector is not None and each.fact.handling != Handling.LITERAL:
                groups[each.fact.scope][number] = each.vector
        worded = self.standing.filter(handling__in=[Handling.PLAIN, Handling.PERSONAL])
        small = {
            scope
            for scope, group in groups.items()
            if scope.size <= min(LOADED_PER_WRITE * len(group), 2 * EXACT_UP_TO)
        }
        loaded = [scope for scope in small if scope.size]
        scope_ids, fact_ids, stored = load_vectors(Area.of(self.space, worded, loaded).passages)
        for scope, group in groups.items():
            numbers, vectors = list(group), np.array(list(group.values()))
            self.note(self.earlier, numbers, numbers, np.tril(vectors @ vectors.T, -1))
            start, end = np.searchsorted(scope_ids, [scope.pk, scope.pk + 1])
            if end > start:
                self.note(self.near, numbers, fact_ids[start:end].tolist(), vectors @ stored[start:end].T)
            elif scope not in small:
                for number, vector in group.items():
                    found = nearest(Area.of(self.space, worded, [scope]), vector, NEAREST, "fact_id")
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
        new = [each.fact for each in self.arrivals]
        named = Q(digest__in={fact.digest for fact in new}) | Q(key__in={fact.key for fact in new} - {""})
        near = {pk for found in self.near.values() for pk, _cosine in found}
        for fact in self.standing.filter(Q(named, scope__in=self.scopes) | Q(id__in=near)).order_by("id"):
            fact.scope = self.scopes[fact.scope_id]
            self.add(fact)

    def add(self, fact: Fact) -> None:
        self.facts[fact.pk] = fact
        for name in filter(None, (fact.digest, fact.key)):
            self.named[fact.scope_id, name].append(fact)

    def of(self, number: int) -> list[tuple[Fact, float | None]]:
        """Identical facts first, then the nearest, then the newest with the same key."""
        new = self.arrivals[number].fact
        near = [(self.facts[pk], cosine) for pk, cosine in self.near[number] if pk in self.facts]
        near += [(self.arrivals[other].fact, cosine) for other, cosine in self.earlier[number]]
        near = sorted((pair for pair in near if pair[0].pk), key=lambda pair: -pair[1])[:NEAREST]
        found: dict[Fact, float | None] = dict.fromkeys(self.named[new.scope_id, new.digest], 1.0)
        for fact, cosine in [*near, *((fact, None) for fact in reversed(self.named[new.scope_id, new.key]))]:
            found.setdefault(fact, cosine)
        return list(found.items())

    def head(self, fact: Fact) -> Fact:
        """The fact that agents see in this one's place: itself, unless it was consolidated."""
        if fact.status != State.CONSOLIDATED or fact.successor_id is None:
            return fact
        if fact.successor_id not in self.facts:
            self.facts[fact.successor_id] = Fact.objects.select_related("scope").get(pk=fact.successor_id)
        return self.head(self.facts[fact.successor_id])
