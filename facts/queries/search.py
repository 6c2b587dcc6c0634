from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from functools import reduce
from operator import or_
from typing import Any

import numpy as np
from django.db.models import Q, QuerySet

from facts.embedding.embedders import unrelated_cosine
from facts.models import Fact, State
from facts.queries.facts import as_json
from facts.search import reranking
from facts.search.area import Area
from facts.search.boosts import CEILING, boosts
from facts.search.marks import without_speakers
from facts.search.query import Query
from facts.search.relevance import WEIGHTS, Near, Relevance, assess
from facts.search.shortlist import gather
from facts.search.signals import TOLD_AHEAD, TOLD_WITHIN, signals
from facts.search.tuning import Tuning
from facts.vectors import vectors_for

MAX_DATED, DATED_IN_SHORTLIST = 5_000, 300
MAX_CONTENDERS = 400


@dataclass
class Hit:
    fact: Fact
    parts: dict[str, float] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return sum(self.parts.values())


def search(
    area: Area, query: str, tuning: Tuning, limit: int, near: Near | None = None, zone: tzinfo | None = None
) -> list[Hit]:
    """`near` holds facts that are related through a graph, whatever their words. `zone` is the caller's."""
    if not query.strip():
        return without_query(area, tuning, limit)
    depth = max(limit, reranking.DEPTH) if tuning.rerank else limit
    relevance = relate(area, query, tuning, depth, near or {}, zone)
    if tuning.newest_first:
        ids = list(newest(area).filter(id__in=relevance.facts.tolist()).values_list("id", flat=True)[:limit])
        hits = boosted(area, relevance, np.flatnonzero(np.isin(relevance.facts, ids)).tolist(), tuning)
        return sorted(hits, key=lambda hit: ids.index(hit.fact.pk))
    hits = best_first(boosted(area, relevance, contenders(relevance, depth), tuning))[:depth]
    if tuning.rerank and hits:
        rerank(query, hits[: reranking.DEPTH], relevance)
    return best_first(hits)[:limit]


def relate(area: Area, text: str, tuning: Tuning, depth: int, near: Near, zone: tzinfo | None) -> Relevance:
    model = area.space.indexed_model
    query = Query.of(text, vectors_for(area.space, model, [text], as_query=True)[0], model, zone, area.now)
    # A whole space is too large to list by date, so there only the shortlist is dated.
    dated = observed_around(area.facts, query) if query.periods and area.scopes is not None else {}
    also = [*near, *list(dated)[:DATED_IN_SHORTLIST]]
    pool = gather(area, query, depth, also)
    if not len(pool.facts):  # Perhaps the space has just changed model, and the old vectors are gone.
        area.space.refresh_from_db(fields=["indexed_model"])
        if area.space.indexed_model != model:
            return relate(area, text, tuning, depth, near, zone)
        return Relevance(pool.facts, pool.places, {}, np.zeros(0), 1)
    if tuning.rerank and (rest := without_speakers(text, set(pool.marks[:, 2].tolist()))).strip() not in (
        "",
        text.strip(),
    ):
        query = replace(
            query, vector=(query.vector + vectors_for(area.space, model, [rest], as_query=True)[0]) / 2
        )
        pool = gather(area, query, depth, also)
    if query.periods and area.scopes is None:
        dated = observed_around(area.facts.filter(id__in=pool.facts.tolist()), query)
    return assess(pool, query, signals(pool, query, unrelated_cosine(model), dated), tuning, near)


def observed_around(facts: QuerySet[Fact], query: Query) -> dict[int, datetime]:
    """The earliest first, so that those within a period come before the many after it."""
    around = (
        Q(observed_at__range=(start - 2 * TOLD_AHEAD, end + 3 * TOLD_WITHIN)) for start, end in query.periods
    )
    return dict(
        facts.filter(reduce(or_, around)).order_by("observed_at").values_list("id", "observed_at")[:MAX_DATED]
    )


def rerank(query: str, hits: list[Hit], relevance: Relevance) -> None:
    """No hit loses score, so none falls behind one that was not reread."""
    places = dict(zip(relevance.facts.tolist(), relevance.places.tolist(), strict=True))
    late = reranking.late_signals(
        query, [hit.fact.searchable for hit in hits], np.array([places[hit.fact.pk] for hit in hits])
    )
    shifts = np.sum([relevance.scale * WEIGHTS[name] * signal for name, signal in late.items()], axis=0)
    for hit, shift in zip(hits, shifts - shifts.min(), strict=True):
        hit.parts["reranker"] = float(shift)


def contenders(relevance: Relevance, limit: int) -> list[int]:
    """The rows that boosts could still bring into the top `limit`."""
    last = relevance.total[:limit].min(initial=1)
    bar = min(last, last / (1 + CEILING))
    return np.flatnonzero(relevance.total >= bar)[:MAX_CONTENDERS].tolist()


def boosted(area: Area, relevance: Relevance, rows: list[int], tuning: Tuning) -> list[Hit]:
    now = area.now
    facts = area.load(relevance.facts[rows].tolist())
    return [
        Hit(fact, relevance.parts_of(row) | boosts(fact, max(float(relevance.total[row]), 0), tuning, now))
        for row in rows
        if (fact := facts.get(int(relevance.facts[row])))
        and (area.among is not None or fact.state == State.LIVE)
    ]


def without_query(area: Area, tuning: Tuning, limit: int) -> list[Hit]:
    """Every fact is as relevant as the next, so time or the boosts decide."""
    now = area.now
    facts = list(newest(area).select_related("scope")[:limit])
    if len(facts) == limit and not tuning.newest_first:
        for order in ("-importance", "-recurrence"):
            facts += area.facts.select_related("scope").order_by(order, "-id")[:limit]
    hits = [Hit(fact, boosts(fact, 1, tuning, now)) for fact in dict.fromkeys(facts)]
    return hits if tuning.newest_first else best_first(hits)[:limit]


def newest(area: Area) -> QuerySet[Fact]:
    return area.facts.order_by("-observed_at", "-id")


def best_first(hits: list[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)


def hit_json(hit: Hit) -> dict[str, Any]:
    return as_json(hit.fact) | {"score": hit.score, "parts": hit.parts}
