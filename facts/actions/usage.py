"""Counts how often facts reach agents."""

from django.db import connection

from facts.actions.pruning import locked
from facts.models import Fact, Review
from spaces.access import WRITERS, Grant
from spaces.journal import record
from spaces.models import Event

COUNT_PENDING = """
    WITH free AS (
        SELECT id FROM facts_fact WHERE id = ANY(ARRAY(SELECT fact_id FROM facts_pendinguse))
        FOR NO KEY UPDATE SKIP LOCKED
    ), taken AS (
        DELETE FROM facts_pendinguse pending
        WHERE fact_id IN (TABLE free) OR NOT EXISTS (SELECT FROM facts_fact WHERE id = pending.fact_id)
        RETURNING fact_id, recalled_at
    )
    UPDATE facts_fact SET times_reused = times_reused + uses, recalled_at = greatest(recalled_at, latest)
    FROM (SELECT fact_id, count(*) uses, max(recalled_at) latest FROM taken GROUP BY fact_id) totals
    WHERE id = fact_id
"""


def count_pending() -> None:
    """Add the uses that reads have noted. A fact whose row is busy keeps them until the next time."""
    with connection.cursor() as cursor:
        cursor.execute(COUNT_PENDING)


def report_useful(grant: Grant, fact: Fact) -> tuple[Fact, Event]:
    grant.require(WRITERS)
    with record(grant, "useful", fact=fact.pk) as journal:
        fact = locked(journal, fact)
        journal.change(fact, times_useful=fact.times_useful + 1)
    return fact, journal.event


def report_wrong(grant: Grant, fact: Fact, note: str = "") -> tuple[Fact, Event]:
    """Anyone who can read a fact may report it. With a note, the report waits in Review."""
    note = grant.mask(note.strip())
    with record(grant, "wrong", fact=fact.pk) as journal:
        fact = locked(journal, fact)
        journal.change(fact, times_wrong=fact.times_wrong + 1)
        if note:
            report = {"note": note, "detail": {"by": grant.actor.name} if grant.actor else {}}
            journal.add(
                Review(space=grant.space, scope=fact.scope, reason=Review.Reason.WRONG, first=fact, **report)
            )
    return fact, journal.event
