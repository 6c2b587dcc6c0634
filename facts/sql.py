"""The statements on facts that every recall or write runs, written by hand for the reason in `spaces.sql`."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import connection
from django.utils import timezone

from facts.models import Fact
from spaces.models import Event
from spaces.sql import columns, load, rows

# The ORM needs three statements and a transaction, and then waits for the disk.
LOG_READ = """
    WITH logged AS (
        INSERT INTO spaces_event (space_id, scope_id, actor_id, verb, run, detail, created_at, is_read, undoable, undone)
        SELECT space_id, id, %(actor)s, %(verb)s, %(run)s, %(detail)s::jsonb, %(now)s, true, false, false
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
MODEL = "SELECT indexed_model, to_regclass(%s) IS NOT NULL FROM spaces_space WHERE id = %s"
RESIZE = "UPDATE spaces_scope SET size = new FROM unnest(%s::bigint[], %s::bigint[]) t(scope, new) WHERE id = scope RETURNING id"
# `facts.models.facts.live`, and `facts.candidates.standing`.
LIVE = "status = 'live' AND (expires_at IS NULL OR expires_at > %(now)s)"
STANDING = f"(status IN ('excluded', 'consolidated', 'held') OR {LIVE})"
FACTS = f"SELECT {columns(Fact)} FROM facts_fact WHERE id = ANY(%s::bigint[]) AND status <> 'undone'"
CANDIDATES = f"""
    WITH new AS (SELECT DISTINCT * FROM unnest(%(scopes)s::bigint[], %(digests)s::uuid[], %(keys)s::text[]) t(scope, digest, key))
    SELECT {columns(Fact)} FROM facts_fact WHERE {STANDING} AND id = ANY(%(near)s::bigint[] || ARRAY(
        SELECT unnest(
            ARRAY(SELECT id FROM facts_fact WHERE scope_id = scope AND digest = new.digest)
            || ARRAY(SELECT id FROM facts_fact WHERE scope_id = scope AND key = new.key AND key <> '' AND new.key <> '')
        ) FROM new
    )) ORDER BY id
"""
# A consolidated fact is seen as the one that it went into.
OPEN_PAIRS = f"""
    WITH seen AS MATERIALIZED (SELECT %(ids)s::bigint[] || ARRAY(
        SELECT id FROM facts_fact WHERE successor_id = ANY(%(ids)s::bigint[]) AND status = 'consolidated'
    ) ids)
    SELECT reason, cosine, sides FROM seen, facts_review, LATERAL (SELECT ARRAY(
        SELECT id FROM facts_fact WHERE {LIVE} AND id = ANY(ARRAY(
            SELECT CASE status WHEN 'consolidated' THEN successor_id ELSE id END
            FROM facts_fact WHERE id IN (first_id, second_id)
        ))
    ) sides) pair
    WHERE (first_id = ANY(ids) OR second_id = ANY(ids)) AND status = 'open'
        AND reason IN ('conflict', 'duplicate') AND cardinality(sides) = 2
"""
WORDINGS = "SELECT scope_id, array_agg(wording_id), min(expires_at) FROM facts_fact WHERE scope_id = ANY(%(scopes)s::bigint[]) AND {} GROUP BY 1"
PASSAGES = """
    SELECT scope_id, wording_id, fact_id, place, position, halfvec_send(vector), array_send(terms) FROM facts_passage
    WHERE (scope_id = ANY(%s::bigint[]) OR wording_id = ANY(%s::bigint[])) AND model = %s
"""


def facts(ids: list[int]) -> list[Fact]:
    return [load(Fact, row) for row in rows(FACTS, [ids])]


def candidates(new: Sequence[Fact], near: list[int]) -> list[Fact]:
    """The standing facts that are near, or that share a new fact's scope and its content or key."""
    scopes, digests, keys = ([getattr(fact, name) for fact in new] for name in ("scope_id", "digest", "key"))
    values = {"scopes": scopes, "digests": digests, "keys": keys, "near": near, "now": timezone.now()}
    return [load(Fact, row) for row in rows(CANDIDATES, values)]


def live_wordings(scopes: list[int]) -> list[tuple[Any, ...]]:
    """For each scope: its id, its live facts' wordings, and when the first of them expires."""
    return rows(WORDINGS.format(LIVE), {"scopes": scopes, "now": timezone.now()})


def comparable_wordings(scopes: list[int]) -> list[tuple[Any, ...]]:
    """Likewise, for the facts that a write is compared with."""
    condition = f"handling IN ('plain', 'personal') AND {STANDING}"
    return rows(WORDINGS.format(condition), {"scopes": scopes, "now": timezone.now()})


def passages(scopes: list[int], wordings: list[int], model: str) -> list[tuple[Any, ...]]:
    """Those of the scopes and of the wordings, with vectors and terms in Postgres's binary format."""
    return rows(PASSAGES, [scopes, wordings, model])


def passage_file() -> int:
    """A restore puts other rows under the same ids, and gives the table a new file."""
    return rows("SELECT pg_relation_filenode('facts_passage')")[0][0]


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


def lock_model(space: int, index: str, exclusive: bool) -> tuple[Any, ...] | None:
    """Once the lock is held: the space's model, and whether the index exists."""
    function = "pg_advisory_xact_lock" if exclusive else "pg_advisory_xact_lock_shared"
    rows(f"SELECT {function}(hashtext('model'), %s::int)::text", [space])
    return next(iter(rows(MODEL, [index, space])), None)


def resize_scopes(sizes: dict[int, int]) -> None:
    rows(RESIZE, [list(sizes), list(sizes.values())])


def open_pairs(ids: list[int]) -> list[tuple[Any, ...]]:
    """The reason, cosine and two facts of each undecided pair that has one of these, while both are in use."""
    return rows(OPEN_PAIRS, {"ids": ids, "now": timezone.now()})
