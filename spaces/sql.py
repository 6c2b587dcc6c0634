"""The statements that every recall or write runs, written by hand. `facts.sql` has the rest.

Through the ORM each takes about 1.5 ms to build, plan and read, which is a tenth of a recall. Prepared, it takes 0.2.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model
from django.utils import timezone
from psycopg.pq import Format
from pydantic_core import to_json

from spaces.models import Actor, Scope, Space

M = TypeVar("M", bound=Model)


def rows(statement: str, values: Any = ()) -> list[tuple[Any, ...]]:
    """Django's own cursor puts values into the text, so Postgres could not reuse a plan. It still logs these."""
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    with connection.wrap_database_errors, wrap(psycopg.Cursor(connection.connection)) as cursor:  # type: ignore[arg-type]
        cursor.cursor.format = Format.BINARY
        cursor.execute(statement, values)
        return cursor.fetchall()


@cache
def names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def columns(model: type[Model]) -> str:
    return ", ".join(f'{model._meta.db_table}."{name}"' for name in names(model))


def load(model: type[M], row: Sequence[Any]) -> M:
    """From a row of `columns(model)`."""
    return model.from_db(DEFAULT_DB_ALIAS, names(model), row)


KEY_HOLDER = f"""
    SELECT {columns(Actor)}, spaces_key.id, pinned, used_at,
        ARRAY(SELECT space_id FROM spaces_key_spaces WHERE key_id = spaces_key.id)
    FROM spaces_key JOIN spaces_actor ON spaces_actor.id = actor_id
    WHERE digest = %s AND revoked_at IS NULL AND is_active AND (expires_at IS NULL OR expires_at > %s)
"""
SPACE_AND_ACCESS = f"""
    SELECT {columns(Space)}, shared_writes
    FROM spaces_space LEFT JOIN spaces_access ON space_id = spaces_space.id AND actor_id = %s WHERE slug = %s
"""
SCOPES = (
    f"SELECT {columns(Scope)} FROM spaces_scope WHERE space_id = %s AND digest = ANY(%s::uuid[]) ORDER BY id"
)
MERGED_IDS = """
    SELECT own.code, array_agg(other.code ORDER BY other.code <> other.root, other.id)
    FROM spaces_mergedid own JOIN spaces_mergedid other USING (root) WHERE own.code = ANY(%s::text[]) GROUP BY 1
"""
OPTED_OUT = """
    SELECT asked FROM unnest(%s::text[]) asked WHERE EXISTS (
        SELECT FROM spaces_optout WHERE active AND code = ANY(array_prepend(asked, ARRAY(
            SELECT other.code::text FROM spaces_mergedid own JOIN spaces_mergedid other USING (root)
            WHERE own.code = asked
        )))
    )
"""
NEXT_IDS = "SELECT ARRAY(SELECT nextval(name) FROM generate_series(1, %s::int)) FROM unnest(%s::text[]) name"


def key_holder(digest: str) -> tuple[Actor, int, Any] | None:
    """The actor as this key lets them act, the key's id, and when it was last used."""
    for *row, key, pinned, used_at, spaces in rows(KEY_HOLDER, [digest, timezone.now()]):
        actor = load(Actor, row)
        actor.pinned, actor.key_spaces = pinned, spaces
        return actor, key, used_at
    return None


def space_and_access(actor: Actor, slug: str) -> tuple[Space | None, bool | None]:
    """The space, and the actor's `shared_writes` there: None if they have no access."""
    for *row, shared_writes in rows(SPACE_AND_ACCESS, [actor.pk, slug]):
        return load(Space, row), shared_writes
    return None, None


def scopes(space: Space, digests: Sequence[UUID], lock: bool = False) -> list[Scope]:
    return [load(Scope, row) for row in rows(SCOPES + " FOR NO KEY UPDATE" * lock, [space.pk, list(digests)])]


def merged_ids(codes: Sequence[str]) -> dict[str, list[str]]:
    return dict(rows(MERGED_IDS, [list(codes)]))


def opted_out(codes: Sequence[str]) -> set[str]:
    """Those whose memory is off, under any of their ids."""
    return {code for (code,) in rows(OPTED_OUT, [list(codes)])}


def next_ids(count: int, models: Sequence[type[Model]]) -> list[list[int]]:
    return [ids for (ids,) in rows(NEXT_IDS, [count, [f"{model._meta.db_table}_id_seq" for model in models]])]


def insert(new: Sequence[Model]) -> None:
    """`bulk_create`, as one statement for any number of rows of one model. All of them have ids, or none."""
    meta = new[0]._meta
    fields = [
        each for each in meta.concrete_fields if not each.generated and (new[0].pk or not each.primary_key)
    ]
    listed = ", ".join(f'"{each.column}"' for each in fields)
    source = f"json_populate_recordset(NULL::{meta.db_table}, %s::json)"
    values = to_json([{each.column: each.pre_save(row, add=True) for each in fields} for row in new]).decode()
    saved = rows(
        f"INSERT INTO {meta.db_table} ({listed}) SELECT {listed} FROM {source} RETURNING id", [values]
    )
    for row, (pk,) in zip(new, saved, strict=True):
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS
