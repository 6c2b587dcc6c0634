"""The statements of a recall and a write that are written by hand. Each says what the ORM would cost."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import connection

from spaces.models import Event

# The ORM needs three statements and a transaction, and then waits for the disk.
LOG_READ = """
    WITH logged AS (
        INSERT INTO spaces_event (space_id, scope_id, actor_id, verb, run, detail, created_at, is_read, undoable, undone)
        SELECT space_id, id, %(actor)s, %(verb)s, %(run)s, %(detail)s, %(now)s, true, false, false
        FROM spaces_scope WHERE space_id = %(space)s AND digest = %(scope)s FOR KEY SHARE
        RETURNING created_at
    ), used AS (
        INSERT INTO facts_pendinguse (fact_id, recalled_at) SELECT unnest(%(used)s::bigint[]), created_at FROM logged
    )
    SELECT set_config('synchronous_commit', %(durable)s, true) FROM logged
"""
# As text, a vector takes several times as long to send and to parse.
COPY_PASSAGES = "COPY facts_passage (space_id, scope_id, fact_id, wording_id, model, position, place, terms, vector, fresh) FROM STDIN BINARY"
COPIED_TYPES = ["int8", "int8", "int8", "int8", "text", "int4", "int8", "int4[]", "bytea", "bool"]
# One round trip in place of three. The second statement starts after the lock is granted, so it sees any change.
LOCK_MODEL = """
    SELECT {}(hashtext('model'), %(space)s::int);
    SELECT indexed_model, to_regclass(%(index)s) IS NOT NULL FROM spaces_space WHERE id = %(space)s
"""
# `bulk_update` builds a CASE with a branch for each scope.
RESIZE = "UPDATE spaces_scope SET size = new FROM unnest(%s::bigint[], %s::bigint[]) t(scope, new) WHERE id = scope"


def rows(statement: str, values: Any = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall()


def log_read(event: Event, scope: object, used: Sequence[int], now: datetime) -> bool:
    """False if no scope has this digest. A crash may lose the last second of these, unless they share a transaction."""
    values = {
        "space": event.space_id,
        "scope": scope,
        "actor": event.actor_id,
        "verb": event.verb,
        "run": event.run,
        "detail": json.dumps(event.detail),
        "used": list(used),
        "now": now,
        "durable": "on" if connection.in_atomic_block else "off",
    }
    return bool(rows(LOG_READ, values))


def copy_passages(passages: Iterable[tuple[Any, ...]]) -> None:
    with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(COPY_PASSAGES) as copy:
        copy.set_types(COPIED_TYPES)
        for passage in passages:
            copy.write_row(passage)


def lock_model(space: int, index: str, exclusive: bool) -> tuple[str, bool] | None:
    function = "pg_advisory_xact_lock" if exclusive else "pg_advisory_xact_lock_shared"
    with connection.cursor() as cursor:
        cursor.execute(LOCK_MODEL.format(function), {"space": space, "index": index})
        cursor.nextset()
        return cursor.fetchone()


def resize_scopes(sizes: dict[int, int]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(RESIZE, [list(sizes), list(sizes.values())])
