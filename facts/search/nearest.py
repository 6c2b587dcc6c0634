"""Nearest passages by vector: exact in a small area, and through an HNSW index in a large one.

An HNSW insert costs about 8 ms, so only a large space gets an index, and each has its own. Filtering
a scan of it can leave too few results; the exact search then fills in.
"""

import zlib
from typing import Any

from django.db import connection, transaction
from django.db.models import FloatField, Func, IntegerField, QuerySet
from django.db.models.expressions import RawSQL
from psycopg import sql

from facts.embedding.embedders import Vectors
from facts.models import Passage
from facts.search.area import Area
from spaces.models import Space

EXACT_UP_TO = 20_000
MAX_DIMENSIONS = 4_000  # pgvector's limit for an index on halfvec.
PREFER_INDEX = """
    SET LOCAL hnsw.ef_search = 200; SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL enable_sort = off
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
            found = ordered(area.passages.filter(space=area.space), indexed=True)
            cursor.execute(RESET)
        if len(found) == count:
            return found
    return ordered(area.passages, indexed=False)


def index_name(space: Space) -> str:
    return f"passage_hnsw_{space.pk}_{zlib.crc32(space.indexed_model.encode()):x}"


def existing_indexes() -> dict[str, bool]:
    """Each HNSW index, and whether its build finished."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT indexrelid::regclass::text, indisvalid FROM pg_index"
            " WHERE indrelid = 'facts_passage'::regclass AND indexrelid::regclass::text ~ '^passage_hnsw_'"
        )
        return dict(cursor.fetchall())


def dimensions(space: Space) -> int:
    """Of the model in use; 0 if nothing has been embedded."""
    embedded = space.passages.filter(model=space.indexed_model).exclude(vector=None).order_by("id")
    return (
        embedded.values_list(
            Func("vector", function="vector_dims", output_field=IntegerField()), flat=True
        ).last()
        or 0
    )


def drop_index(name: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql.SQL("DROP INDEX CONCURRENTLY IF EXISTS {}").format(sql.Identifier(name)))


def build_index(space: Space) -> None:
    """Reads and writes go on meanwhile."""
    name = index_name(space)
    if existing_indexes().get(name):
        return
    drop_index(name)
    create = sql.SQL(
        "CREATE INDEX CONCURRENTLY {} ON facts_passage USING hnsw ((vector::halfvec({})) halfvec_ip_ops)"
        " WHERE space_id = {} AND model = {}"
    ).format(sql.Identifier(name), dimensions(space), space.pk, space.indexed_model)
    with connection.cursor() as cursor:
        # The build is several times slower once its graph outgrows this. Postgres takes only what it needs.
        cursor.execute("SET maintenance_work_mem = '2GB'; SET max_parallel_maintenance_workers = 0")
        cursor.execute(create)
        cursor.execute("RESET maintenance_work_mem; RESET max_parallel_maintenance_workers")
