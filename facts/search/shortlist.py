"""Finds the passages worth scoring, and how common each query term is around them."""

import numpy as np
from django.db.models import F, Func, IntegerField, Q, QuerySet
from django.db.models.expressions import RawSQL
from numpy.typing import NDArray

from facts.models import Passage
from facts.search import cache
from facts.search.area import Area
from facts.search.hnsw import EXACT_UP_TO
from facts.search.nearest import distance, nearest
from facts.search.passages import PassageArrays, mark_columns
from facts.search.query import Query
from facts.search.signals import NEIGHBOURS, Pool
from spaces.models import Scope

CACHED_UP_TO, CACHED_SCOPES = EXACT_UP_TO, 32
SCORE_ALL_UP_TO = 2_500
SAMPLE = 500
RARE_SHARE, RARE_TERMS, PER_RARE_TERM = 0.02, 4, 30
LENDERS = 20
NO_ROWS = np.array([], dtype=np.int64)


def gather(area: Area, query: Query, limit: int, also: list[int]) -> Pool:
    """Every passage where that is quick, and else a shortlist."""
    if area.scopes is not None and len(area.scopes) <= CACHED_SCOPES and area.size <= CACHED_UP_TO:
        return load_all(area, area.scopes, query)
    if area.size <= SCORE_ALL_UP_TO:
        return load(area.passages, query)
    terms = query.terms
    shares = sampled_shares(area, terms)
    rare = [terms[column] for column in np.argsort(shares)[:RARE_TERMS] if shares[column] <= RARE_SHARE]
    by_meaning = nearest(area, query.vector, limit + 40, "id", "place")
    ids = [row[0] for row in by_meaning] + holding(area, rare or terms[:1])
    beside = [row[1] + step for row in by_meaning[:LENDERS] for step in NEIGHBOURS]
    pool = load(area.passages.filter(Q(id__in=ids) | Q(place__in=beside) | Q(fact_id__in=also)), query)
    pool.population, pool.holders = area.size, np.maximum(shares * area.size, pool.holders)
    return pool


def sampled_shares(area: Area, terms: list[int]) -> NDArray[np.float64]:
    """The share of passages that hold each term, going by the newest."""
    newest = Passage.objects.filter(area.where).order_by("-id").values_list(matched(terms), flat=True)
    counts = count_terms(list(newest[:SAMPLE]), terms)
    return (counts > 0).sum(axis=0) / max(len(counts), 1)


def load_all(area: Area, scopes: list[Scope], query: Query) -> Pool:
    model, dimensions = area.space.indexed_model, len(query.vector)
    if area.among is None:
        found = cache.pick_live(model, dimensions, scopes)
    else:
        found = list(cache.pick(model, dimensions, area.wordings()).values())
    entries = [(each.passages, each.rows) for each in found] or [(PassageArrays.of([], dimensions), NO_ROWS)]
    return Pool.of(entries, query)


def holding(area: Area, terms: list[int]) -> list[int]:
    """Some passages for each term, so that a common one cannot crowd out a rare one, and those with all."""
    if not terms:
        return []
    wanted = [terms] + [[term] for term in terms] * (len(terms) > 1)
    first, *rest = (
        area.passages.filter(terms__contains=each).values_list("id", flat=True)[:PER_RARE_TERM]
        for each in wanted
    )
    return list(first.union(*rest, all=True) if rest else first)


def matched(terms: list[int]) -> RawSQL:
    return RawSQL("ARRAY(SELECT term FROM unnest(terms) term WHERE term = ANY(%s::int[]))", [terms])


def count_terms(rows: list[list[int]], terms: list[int]) -> NDArray[np.float64]:
    column = {term: number for number, term in enumerate(terms)}
    counts = np.zeros((len(rows), len(terms)))
    for number, row in enumerate(rows):
        for term in row:
            counts[number, column[term]] += 1
    return counts


def load(passages: QuerySet[Passage], query: Query) -> Pool:
    length = Func(F("terms"), function="cardinality", output_field=IntegerField())
    marks = RawSQL("ARRAY(SELECT term FROM unnest(terms) term WHERE term < 0)", [])
    along = (distance(query.vector), distance(query.direction))
    rows = list(passages.values_list("fact_id", "place", *along, length, marks, matched(query.terms)))
    counts = count_terms([row[6] for row in rows], query.terms)
    owners = np.repeat(np.arange(len(rows)), [len(row[5]) for row in rows])
    return Pool(
        facts=np.array([row[0] for row in rows], dtype=np.int64),
        places=np.array([row[1] for row in rows], dtype=np.int64),
        cosines=np.array([-(row[2] or 0.0) for row in rows]),
        subjects=np.array([-(row[3] or 0.0) for row in rows]),
        lengths=np.array([row[4] - len(row[5]) for row in rows], dtype=np.float64),
        marks=mark_columns(
            len(rows), owners, np.array([mark for row in rows for mark in row[5]], dtype=np.int64)
        ),
        counts=counts,
        population=len(rows),
        holders=(counts > 0).sum(axis=0),
    )
