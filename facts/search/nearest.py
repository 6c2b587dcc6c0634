"""Nearest passages by vector: exact in a small area, and through an HNSW index in a large one.

Filtering a scan of the index can leave too few results; the exact search then fills in.
"""

from typing import Any

from django.db import connection, transaction
from django.db.models import FloatField, QuerySet
from django.db.models.expressions import RawSQL

from facts.embedding.embedders import Vectors
from facts.models import Passage
from facts.search.area import Area
from facts.search.hnsw import EXACT_UP_TO

PREFER_INDEX = """
    SET LOCAL hnsw.ef_search = 1000; SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL enable_sort = off
"""
RESET = "SET LOCAL enable_sort = on"


def distance(vector: Vectors, indexed: bool = False) -> RawSQL:
    """Minus the cosine. The index is on the column cast to its dimension, so only that spelling uses it."""
    column = f"vector::halfvec({len(vector)})" if indexed else "vector"
    return RawSQL(f"{column} <#> %s::halfvec", [str(vector.astype(float).round(5).tolist())], FloatField())


def nearest(area: Area, vector: Vectors, count: int, *fields: str) -> list[tuple[Any, ...]]:
    """The `fields` and distance of the `count` nearest passages."""

    def ordered(passages: QuerySet[Passage], indexed: bool) -> list[tuple[Any, ...]]:
        rows = passages.annotate(distance=distance(vector, indexed)).order_by("distance")
        return [row for row in rows.values_list(*fields, "distance")[:count] if row[-1] is not None]

    if area.size > EXACT_UP_TO:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(PREFER_INDEX)
            found = ordered(area.passages.filter(space=area.space, fresh=False), indexed=True)
            cursor.execute(RESET)
        if len(found) == count:
            found += ordered(area.passages.filter(space=area.space, fresh=True), indexed=False)
            return sorted(found, key=lambda row: row[-1])[:count]
    return ordered(area.passages, indexed=False)
