"""Finds the passages worth scoring, and how rare each query term is among those searched."""

from dataclasses import dataclass

import numpy as np
from django.db.models import F, FloatField, Func, IntegerField, QuerySet
from django.db.models.expressions import RawSQL
from numpy.typing import NDArray
from pgvector import HalfVector

from facts.embedding.embedders import Vectors
from facts.models import Passage


@dataclass
class Pool:
    """One entry a passage, in the order in which their facts were written."""

    facts: NDArray[np.int64]
    cosines: NDArray[np.float64]
    lengths: NDArray[np.float64]
    counts: NDArray[np.float64]  # How often each passage holds each query term.
    population: int
    holders: NDArray[np.float64]  # How many passages of the population hold each query term.


def gather(passages: QuerySet[Passage], vector: Vectors, terms: list[int]) -> Pool:
    rows = list(
        passages.order_by("fact_id").values_list(
            "fact_id",
            RawSQL("coalesce(-(vector <#> %s::halfvec), 0)", [HalfVector(vector).to_text()], FloatField()),
            Func(F("terms"), function="cardinality", output_field=IntegerField()),
            RawSQL("ARRAY(SELECT term FROM unnest(terms) term WHERE term = ANY(%s::int[]))", [terms]),
        )
    )
    column = {term: number for number, term in enumerate(terms)}
    counts = np.zeros((len(rows), len(terms)))
    for number, row in enumerate(rows):
        for term in row[3]:
            counts[number, column[term]] += 1
    facts, cosines, lengths = (np.array([row[n] for row in rows]) for n in range(3))
    return Pool(facts, cosines, lengths, counts, len(rows), (counts > 0).sum(axis=0))
