from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone

from facts import sql
from facts.inputs import Question
from facts.models import Fact
from facts.queries.search import Hit
from spaces import limits
from spaces.access import Grant
from spaces.locks import create_scopes
from spaces.models import Event
from spaces.scopes import digest
from spaces.values import Labels


def count_recall(grant: Grant, question: Question, hits: Sequence[Hit]) -> None:
    """Only an agent's recall is logged and counts as use; staff are trying it out. Its query is masked already."""
    if grant.is_agent:
        results = [result_of(hit.fact) | {"score": round(hit.score, 4)} for hit in hits]
        log_read(grant, "recall", question, results, is_use=not (grant.dry_run or question.as_of))


def log_look(
    grant: Grant, scope: Labels, facts: Sequence[Fact], query: str = "", as_of: datetime | None = None
) -> None:
    """An agent that lists facts has read them, though not used them."""
    if grant.is_agent:
        log_read(
            grant,
            "list",
            Question(query=grant.mask(query), scope=scope, as_of=as_of),
            [result_of(fact) for fact in facts],
        )


def log_walk(grant: Grant, scope: Labels, query: str, fact_ids: list[int], run: str | None = None) -> None:
    if grant.is_agent:
        question = Question(query=grant.mask(query)[: limits.QUERY_CHARACTERS], scope=scope, run=run)
        logged = fact_ids[: limits.PAGE_ITEMS]
        facts = Fact.objects.only("wording_id").in_bulk(logged)
        log_read(grant, "walk", question, [result_of(facts[pk]) for pk in logged if pk in facts])


def result_of(fact: Fact) -> dict[str, Any]:
    """With the id of its wording, so that a trace can show what was read even after a correction."""
    return {"fact": fact.pk, "version": fact.wording_id}


def log_read(
    grant: Grant, verb: str, question: Question, results: list[dict[str, Any]], is_use: bool = False
) -> None:
    """Results are kept as ids, so erasing a fact leaves none of its text here.

    A use reaches their counts within a second, when a worker next calls `usage.count_pending`.
    """
    labels = grant.read_scope(question.scope)
    detail = {"query": question.query, "preset": question.preset or None, "results": results}
    if question.as_of:
        detail["as_of"] = question.as_of.isoformat()
    event = Event(space=grant.space, actor=grant.actor, verb=verb, run=question.run or "", detail=detail)
    used = [result["fact"] for result in results] if is_use else []
    while not sql.log_read(event, digest(labels), used, timezone.now()):
        create_scopes(grant.space, [labels])
