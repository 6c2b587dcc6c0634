"""The HNSW index of a large space. Each has its own, for the model in use.

An insert costs about as much as the rest of a write, so a new passage waits outside the index, marked
`fresh`, until a job moves it in. Searches read the few fresh ones exactly.
"""

import zlib

from django.db import connection, transaction
from django.db.models import Func, IntegerField
from psycopg import sql

from facts.models import Passage
from spaces.models import Space

EXACT_UP_TO = 20_000
MAX_DIMENSIONS = 4_000  # pgvector's limit for an index on halfvec.
MOVED_AT_ONCE = 200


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


def dimensions(space: Space, model: str = "") -> int:
    """Of the model, or else the one in use; 0 if nothing has been embedded."""
    embedded = space.passages.filter(model=model or space.indexed_model).exclude(vector=None).order_by("id")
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
        " WITH (ef_construction = 100)"
        " WHERE space_id = {} AND model = {} AND NOT fresh"
    ).format(sql.Identifier(name), dimensions(space), space.pk, space.indexed_model)
    with connection.cursor() as cursor:
        # The build is several times slower once its graph outgrows this. Postgres takes only what it needs.
        cursor.execute("SET maintenance_work_mem = '2GB'; SET max_parallel_maintenance_workers = 0")
        cursor.execute(create)
        cursor.execute("RESET maintenance_work_mem; RESET max_parallel_maintenance_workers")


def move_fresh_in(space: Space) -> None:
    fresh = space.passages.filter(fresh=True).select_for_update(skip_locked=True, no_key=True)
    moved = MOVED_AT_ONCE
    while moved == MOVED_AT_ONCE:
        with transaction.atomic():
            moved = Passage.objects.filter(
                id__in=list(fresh.values_list("id", flat=True)[:MOVED_AT_ONCE])
            ).update(fresh=False)
