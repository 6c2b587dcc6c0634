from dataclasses import dataclass, field
from typing import Any

import numpy as np
from django.db.models import QuerySet
from django.utils import timezone

from facts.embedding.embedders import embed, unrelated_cosine
from facts.models import Fact, State
from facts.queries.facts import as_json, facts_by_id
from facts.search import keywords, reranking
from facts.search.area import Area
from facts.search.boosts import CEILING, boosts
from facts.search.relevance import Near, Relevance, assess
from facts.search.shortlist import gather
from facts.search.tuning import Tuning

MAX_QUERY_TERMS = 200
MAX_CONTENDERS = 400


@dataclass
class Hit:
    fact: Fact
    parts: dict[str, float] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return sum(self.parts.values())


def search(area: Area, query: str, tuning: Tuning, limit: int, near: Near | None = None) -> list[Hit]:
    """`near` holds facts that are related through a graph, whatever their words."""
    if not query.strip():
        return without_query(area, tuning, limit)
    depth = max(limit, reranking.DEPTH) if tuning.rerank else limit
    relevance = relate(area, query, tuning, depth, near or {})
    if tuning.newest_first:
        ids = list(newest(area).filter(id__in=relevance.facts.tolist()).values_list("id", flat=True)[:limit])
        hits = boosted(area, relevance, np.flatnonzero(np.isin(relevance.facts, ids)).tolist(), tuning)
        return sorted(hits, key=lambda hit: ids.index(hit.fact.pk))
    hits = best_first(boosted(area, relevance, contenders(relevance, depth), tuning))[:depth]
    if tuning.rerank:
        top = hits[: reranking.DEPTH]
        shifts = reranking.rerank(
            query, [hit.fact.content for hit in top], np.array([hit.score for hit in top])
        )
        for hit, shift in zip(top, shifts, strict=True):
            hit.parts["reranker"] = float(shift)
    return best_first(hits)[:limit]


def relate(area: Area, query: str, tuning: Tuning, depth: int, near: Near) -> Relevance:
    model = area.space.indexed_model
    terms = list(dict.fromkeys(keywords.terms(query)))[:MAX_QUERY_TERMS]
    pool = gather(area, embed(model, [query])[0], terms, depth, list(near))
    if not len(pool.facts):  # Perhaps the space has just changed model, and the old vectors are gone.
        area.space.refresh_from_db(fields=["indexed_model"])
        if area.space.indexed_model != model:
            return relate(area, query, tuning, depth, near)
    return assess(pool, unrelated_cosine(model), tuning, near)


def contenders(relevance: Relevance, limit: int) -> list[int]:
    """The rows that boosts could still bring into the top `limit`."""
    bar = relevance.total[:limit].min(initial=1) / (1 + CEILING)
    return np.flatnonzero(relevance.total >= bar)[:MAX_CONTENDERS].tolist()


def boosted(area: Area, relevance: Relevance, rows: list[int], tuning: Tuning) -> list[Hit]:
    now = timezone.now()
    facts = facts_by_id(relevance.facts[rows].tolist(), area.scopes)
    return [
        Hit(fact, relevance.parts_of(row) | boosts(fact, float(relevance.total[row]), tuning, now))
        for row in rows
        if (fact := facts.get(int(relevance.facts[row])))
        and (area.among is not None or fact.state == State.LIVE)
    ]


def without_query(area: Area, tuning: Tuning, limit: int) -> list[Hit]:
    """Every fact is as relevant as the next, so time or the boosts decide."""
    now = timezone.now()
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
