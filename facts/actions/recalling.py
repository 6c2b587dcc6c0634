import json
from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from facts.drafts import Question
from facts.models import Fact
from facts.queries.recall import answer
from facts.queries.search import Hit
from spaces import limits, prepared
from spaces.access import Grant
from spaces.locks import create_scopes
from spaces.scopes import digest
from spaces.values import Labels
from spaces.wiring import wired

# Inserts nothing if the scope has no row, as when it is new or has just been erased.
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


def recall(grant: Grant, question: Question) -> list[Hit]:
    """Only an agent's recall is logged and counts as use; staff are trying it out."""
    question = grant.masked(question, "query")
    hits = answer(grant, question)
    count_recall(grant, question, hits)
    return hits


def count_recall(grant: Grant, question: Question, hits: Sequence[Hit]) -> None:
    if grant.is_agent:
        is_draft = question.run and wired("is_draft")(
            grant.actor, question.run, grant.read_scope(question.scope)
        )
        results = [{"fact": hit.fact.pk, "score": round(hit.score, 4)} for hit in hits]
        log_read(grant, "recall", question, results, is_use=not is_draft)


def log_look(grant: Grant, scope: Labels, facts: Sequence[Fact], query: str = "") -> None:
    """An agent that lists facts has read them, though not used them."""
    if grant.is_agent:
        log_read(grant, "list", Question(query=query, scope=scope), [{"fact": fact.pk} for fact in facts])


def log_walk(grant: Grant, scope: Labels, query: str, fact_ids: list[int], run: str | None = None) -> None:
    if grant.is_agent:
        question = Question(query=query[: limits.QUERY_CHARACTERS], scope=scope, run=run)
        log_read(grant, "walk", question, [{"fact": pk} for pk in fact_ids[: limits.PAGE_ITEMS]])


def log_read(
    grant: Grant, verb: str, question: Question, results: list[dict[str, Any]], is_use: bool = False
) -> None:
    """Results are kept as ids, so erasing a fact leaves none of its text here.

    A use reaches their counts within a second, when a worker next calls `usage.count_pending`.
    """
    labels = grant.read_scope(question.scope)
    detail = {"query": grant.mask(question.query), "preset": question.preset or None, "results": results}
    values = {
        "space": grant.space.pk,
        "scope": digest(labels),
        "actor": grant.actor and grant.actor.pk,
        "verb": verb,
        "run": question.run or "",
        "detail": json.dumps(detail),
        "used": [result["fact"] for result in results] if is_use else [],
        "now": timezone.now(),
        "durable": prepared.durability(),
    }
    while not prepared.rows(LOG_READ, values):
        create_scopes(grant.space, [labels])
