"""Counts how often facts reach agents."""

from django.db import connection
from django.utils import timezone

from facts.actions.pruning import locked
from facts.models import Fact
from spaces import prepared
from spaces.access import WRITERS, Grant
from spaces.journal import record
from spaces.models import Event

COUNT_FREE_ROWS = """
    WITH free AS (SELECT id FROM facts_fact WHERE id = ANY(%(ids)s::bigint[]) FOR NO KEY UPDATE SKIP LOCKED),
    counted AS (
        UPDATE facts_fact SET times_reused = times_reused + 1, recalled_at = %(now)s WHERE id IN (TABLE free)
    ), pending AS (
        INSERT INTO facts_pendinguse (fact_id, recalled_at)
        SELECT id, %(now)s FROM unnest(%(ids)s::bigint[]) id WHERE id NOT IN (TABLE free)
    )
    SELECT set_config('synchronous_commit', %(durable)s, true)
"""
COUNT_PENDING = """
    WITH free AS (
        SELECT id FROM facts_fact WHERE id IN (SELECT fact_id FROM facts_pendinguse) FOR NO KEY UPDATE SKIP LOCKED
    ), taken AS (
        DELETE FROM facts_pendinguse pending
        WHERE fact_id IN (TABLE free) OR NOT EXISTS (SELECT FROM facts_fact WHERE id = pending.fact_id)
        RETURNING fact_id, recalled_at
    )
    UPDATE facts_fact SET times_reused = times_reused + uses, recalled_at = greatest(recalled_at, latest)
    FROM (SELECT fact_id, count(*) uses, max(recalled_at) latest FROM taken GROUP BY fact_id) totals
    WHERE id = fact_id
"""


def count_reuse(fact_ids: list[int]) -> None:
    """Never waits: a fact whose row is busy is counted by the next `count_pending`."""
    if fact_ids:
        prepared.rows(
            COUNT_FREE_ROWS, {"ids": fact_ids, "now": timezone.now(), "durable": prepared.durability()}
        )


def count_pending() -> None:
    with connection.cursor() as cursor:
        cursor.execute(COUNT_PENDING)


def report_useful(grant: Grant, fact: Fact) -> tuple[Fact, Event]:
    grant.require(WRITERS)
    with record(grant, "useful", fact=fact.pk) as journal:
        fact = locked(journal, fact)
        journal.change(fact, times_useful=fact.times_useful + 1)
    return fact, journal.event
