"""Facts as they were at some moment, as an ordinary queryset.

Its table is a subquery that lays the journal's `before` values over each row, so every filter, order and search
works on the past unchanged. It is SQL because the ORM cannot spell a lateral join. The journal knows nothing of
the time before a fact was stored here, so for a backdated or restored fact its writes fill that in.
"""

from copy import copy
from datetime import datetime
from typing import Any

from django.db.models import Value
from django.db.models.sql.datastructures import BaseTable

from facts.models import Fact
from facts.models.facts import FactQuerySet
from spaces.models import Actor

CHANGES = """
    spaces_change change JOIN spaces_event event ON event.id = change.event_id AND change."table" = 'facts.fact'
"""
IS_CREATION = """(change.before = '{"status": "undone"}' AND change.after ? 'wording_id')"""


def beginning(fact: str) -> str:
    """When the fact was stored, and when it began: then, or when its first wording was observed if that is earlier."""
    return f"""LATERAL (
        SELECT stored_at, CASE WHEN is_split OR {fact}.status = 'undone' THEN stored_at ELSE least({fact}.created_at, (
            SELECT min(observed_at) FROM facts_write stated
            WHERE fact_id = {fact}.id AND NOT undone AND outcome <> 'suppressed' AND NOT EXISTS (
                SELECT FROM facts_write WHERE fact_id = {fact}.id AND id <= stated.id AND NOT undone
                AND outcome IN ('replaced', 'merged')
            )
        )) END AS began_at
        FROM (
            SELECT greatest({fact}.created_at, max(event.created_at)) stored_at, bool_or(verb = 'split') is_split
            FROM {CHANGES} WHERE change.row = {fact}.id AND {IS_CREATION}
        ) creation OFFSET 0
    )"""


# Of equal keys the last is kept, so each field gets the value that it had before its first later change.
JOURNALLED = f"""jsonb_populate_record(fact, (
    SELECT coalesce(jsonb_object_agg(field.key, field.value ORDER BY change.id DESC), '{{}}')
    FROM {CHANGES}, jsonb_each(change.before) field
    WHERE change.row = fact.id AND event.created_at > moment AND NOT {IS_CREATION}
))"""
# An archive brings a fact's versions without the changes between them.
EARLIER_VERSION = """LATERAL (
    SELECT * FROM facts_write
    WHERE fact_id = fact.id AND id < was.wording_id AND NOT undone AND outcome NOT IN ('folded', 'suppressed')
    AND (SELECT created_at FROM facts_write WHERE id = was.wording_id) > moment
    ORDER BY greatest(created_at, moment), CASE WHEN created_at <= moment THEN -id ELSE id END LIMIT 1
)"""
LAST_OBSERVED = """CASE WHEN was.observed_at > moment THEN (
    SELECT max(observed_at) FROM facts_write WHERE fact_id = fact.id AND NOT undone AND observed_at <= moment
) END"""
# Observed in January and March, and both stored in June: the first gave way in March. Facts that arrive out of
# order all name the newest as their successor, so those with the same successor or key are rivals too.
HAD_GIVEN_WAY = f"""fact.successor_id IS NOT NULL AND fact.status <> 'consolidated'
AND (was.status = 'live' OR was.status = 'superseded' AND moment < own.stored_at) AND EXISTS (
    SELECT FROM (
        SELECT * FROM facts_fact WHERE id = fact.successor_id
        UNION ALL SELECT * FROM facts_fact WHERE scope_id = fact.scope_id AND key = fact.key AND key <> ''
        UNION ALL SELECT * FROM facts_fact WHERE successor_id = fact.successor_id AND status = 'superseded'
        AND NOT EXISTS (SELECT FROM facts_write WHERE fact_id = fact.successor_id AND outcome = 'merged')
    ) rival, {beginning("rival")} its
    WHERE rival.status NOT IN ('undone', 'held') AND its.began_at <= moment
    AND moment < greatest(rival.created_at, own.stored_at)
    AND (rival.id = fact.successor_id OR its.began_at > own.began_at)
)"""
SUCCESSOR_WAS_TO_COME = f"""(
    SELECT its.began_at > moment FROM facts_fact successor, {beginning("successor")} its
    WHERE successor.id = coalesce(was.successor_id, fact.successor_id)
)"""

# What was taken away stays away from agents: the fact, what it is now part of, the same words stored again, and
# what had been superseded in a scope whose customer has asked to be forgotten.
WITHDRAWN = f"""(
    EXISTS (
        WITH RECURSIVE whole (id, status, successor_id, expires_at) AS (
            SELECT fact.id, fact.status, fact.successor_id, fact.expires_at
            UNION SELECT head.id, head.status, head.successor_id, head.expires_at
            FROM whole JOIN facts_fact head ON head.id = whole.successor_id AND whole.status = 'consolidated'
        )
        SELECT FROM whole WHERE status IN ('excluded', 'held', 'undone') OR (
            SELECT true FROM {CHANGES} WHERE change.row = whole.id AND verb = 'expire' AND NOT event.undone
            AND (change.after ->> 'expires_at')::timestamptz = whole.expires_at LIMIT 1
        )
    ) OR (fact.status <> 'live' OR fact.expires_at IS NOT NULL OR was.digest <> fact.digest) AND EXISTS (
        SELECT FROM facts_fact WHERE scope_id = fact.scope_id AND digest = was.digest AND status = 'excluded'
    ) OR fact.status = 'superseded' AND EXISTS (
        SELECT FROM {CHANGES} WHERE change.scope_id = fact.scope_id AND verb = 'forget' AND NOT event.undone
    )
)"""


def reworded_merge(fact_id: str) -> str:
    """That a merged fact has since been reworded or taken apart. Its old text may hold what was excluded."""
    return f"""EXISTS (
        SELECT FROM facts_fact merged JOIN facts_write wording ON wording.id = merged.wording_id
        WHERE merged.id = {fact_id} AND (merged.status = 'undone' OR wording.created_at > moment)
        AND EXISTS (SELECT FROM facts_write WHERE fact_id = merged.id AND outcome = 'merged')
    )"""


def past_table(for_agent: bool) -> str:
    """Agents get a reworded merge's members in its place, and a summary only as it has since been trimmed."""
    stands_alone, keeps_wording, hidden = "false", "false", "false"
    if for_agent:
        stands_alone = f"was.status = 'consolidated' AND {reworded_merge('was.successor_id')}"
        keeps_wording = "fact.handling = 'summary'"
        hidden = f"{WITHDRAWN} OR was.handling = 'merged' AND {reworded_merge('fact.id')}"
    columns = {field.column: f"was.{field.column}" for field in Fact._meta.concrete_fields}
    # These are read from the row itself, so that its indexes serve filters and paging.
    columns |= {name: f"fact.{name}" for name in ("id", "space_id", "scope_id", "recurrence")}
    columns |= {name: f"coalesce(version.{name}, was.{name})" for name in ("kind", "importance", "metadata")}
    columns |= {
        name: f"CASE WHEN {keeps_wording} THEN fact.{name} ELSE coalesce(version.{source}, was.{name}) END"
        for name, source in {"content": "content", "summary": "summary", "wording_id": "id"}.items()
    }
    columns |= {
        "status": "decided.status",
        "successor_id": "CASE WHEN decided.status <> 'live' THEN coalesce(was.successor_id, fact.successor_id) END",
        "observed_at": f"coalesce({LAST_OBSERVED}, was.observed_at)",
    }
    return f"""
        SELECT {", ".join(f'{value} AS "{name}"' for name, value in columns.items())}
        FROM (VALUES (%s::timestamptz)) given (moment) CROSS JOIN facts_fact fact
        JOIN {beginning("fact")} own ON own.began_at <= moment
        CROSS JOIN {JOURNALLED} was
        LEFT JOIN {EARLIER_VERSION} version ON true
        CROSS JOIN LATERAL (
            SELECT CASE
                WHEN {hidden} THEN 'undone'
                WHEN {HAD_GIVEN_WAY} THEN 'superseded'
                WHEN was.status IN ('superseded', 'consolidated') AND {SUCCESSOR_WAS_TO_COME} THEN 'live'
                WHEN {stands_alone} THEN 'live'
                ELSE was.status
            END AS status OFFSET 0
        ) decided
    """


class PastTable(BaseTable):
    """Stands in a query's FROM clause where the table of facts would."""

    def __init__(self, alias: str, moment: datetime, for_agent: bool) -> None:
        super().__init__(Fact._meta.db_table, alias)
        self.moment, self.for_agent = moment, for_agent

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return f"({past_table(self.for_agent)}) {self.table_alias}", [self.moment]

    def relabeled_clone(self, change_map: dict[Any, str]) -> "PastTable":
        clone = copy(self)
        clone.table_alias = change_map.get(self.table_alias, self.table_alias)
        return clone


def facts_at(moment: datetime | None, reader: Actor | None, state: str) -> FactQuerySet:
    """The facts that were in this state, or in any for "all". With no moment, those that are now.

    Rows of the past are only for reading.
    """
    facts = Fact.objects.all()
    if moment:
        alias = facts.query.get_initial_alias()
        facts.query.alias_map[alias] = PastTable(alias, moment, bool(reader and reader.is_agent))
        facts = facts.annotate(as_of=Value(moment))  # type: ignore[no-redef]
    return facts.present() if state == "all" else facts.in_state(state, moment)
