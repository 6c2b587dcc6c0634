"""What a run read, wrote and dropped, as far as the viewer's spaces go."""

from typing import Any

from django.db.models import Q

from facts.call_summaries import CallSummary
from facts.models import Fact, Handling, State, Write
from facts.queries.endpoints import usage_of_run
from runs.models import Run
from runs.queries.runs import may_read_transcript
from runs.queries.wordings import Wordings
from spaces import merged
from spaces.access import visible_spaces
from spaces.models import Actor, Event, Role

SHOWN = 500


def trace(actor: Actor, run: Run) -> dict[str, Any]:
    # A run's name is the caller's to choose, so another agent may have used it too.
    ours = Q(run=run.name, scope__space__in=visible_spaces(actor).values("id")) & (
        Q(actor__in=run.agent_ids) | ~Q(actor__role=Role.AGENT)
    )
    for key, value in run.scope.items():
        if key != "agent":  # A name that was used before its run began may have served someone else.
            ours &= merged.contains("scope__labels", {key: value}) | ~Q(scope__labels__has_key=key)
    if actor.pinned:
        ours &= merged.contains("scope__labels", actor.pinned)
    events = list(
        Event.objects.filter(ours, is_read=True).select_related("scope__space").order_by("id")[:SHOWN]
    )
    reads = [event for event in events if event.verb != "dry_run"]
    facts = Fact.objects.present().in_bulk(
        [result["fact"] for read in reads for result in read.detail["results"]]
    )
    if actor.is_agent:
        facts = {pk: fact for pk, fact in facts.items() if fact.is_in_use}
    wordings = Wordings(reads, facts)
    writes = (
        Write.objects.filter(ours, undone=False).select_related("scope__space", "fact").order_by("id")[:SHOWN]
    )
    if actor.is_agent:
        writes = [each for each in writes if each.fact.status != State.HELD]  # type: ignore[assignment]
    dry_run_writes = [
        place(event) | each for event in events if event.verb == "dry_run" for each in event.detail["writes"]
    ]
    return {
        "reads": [read_json(actor, read, facts, wordings) for read in reads],
        "writes": [
            place(each) | each.traced(each.outcome, each.fact) | {"fact": each.fact_id} for each in writes
        ]
        + dry_run_writes,
        "dropped": run.dropped if may_read_transcript(actor, run) else [],
        "skipped": run.skipped or None,
        "usage": usage_of_run(run.pk),
    }


def place(row: Any) -> dict[str, Any]:
    return {"space": row.scope.space.slug, "scope": row.scope.labels, "at": row.created_at}


def read_json(actor: Actor, event: Event, facts: dict[int, Fact], wordings: Wordings) -> dict[str, Any]:
    results = []
    for each in event.detail["results"]:
        if (fact := facts.get(each["fact"])) and (then := wordings.given(event, each)):
            changed = then.pk != fact.wording_id
            # A merged fact's earlier wording may hold a member that has since been excluded.
            if not (changed and actor.is_agent and fact.handling == Handling.MERGED):
                summary = then.summary if changed else fact.summary
                results.append(each | {"summary": summary, "version": then.pk, "changed": changed})
    return place(event) | {"verb": event.verb, "query": event.detail["query"], "results": results}


def run_json(run: Run) -> dict[str, Any]:
    return {
        "id": run.name,
        "agent": run.agent.name,
        "scope": run.scope,
        "draft": run.draft,
        "status": run.status,
        "job": run.job_id,
        "error": run.job.error or None if run.job else None,
        "started_at": run.started_at,
        "ended_at": run.ended_at,
        "transcript_removed_at": run.transcript_removed_at,
    }


def with_trace(actor: Actor, run: Run) -> dict[str, Any]:
    messages, document = (run.messages, run.document) if may_read_transcript(actor, run) else ([], "")
    traced = trace(actor, run)
    said = {"messages": messages, "document": document or None}
    return run_json(run) | said | {"trace": traced, "summary": summary_json(actor, run, traced["writes"])}


def summary_json(actor: Actor, run: Run, writes: list[dict[str, Any]]) -> dict[str, Any] | None:
    """As its fact has it now. A draft's is what would have been written."""
    if run.draft:
        contents = (each["content"] for each in writes if each.get("is_summary"))
        return next((CallSummary.parse(content).as_json() | {"fact": None} for content in contents), None)
    summaries = Fact.objects.filter(id__in=[each["fact"] for each in writes], handling=Handling.SUMMARY)
    states = [State.LIVE] if actor.is_agent else [State.LIVE, State.HELD]
    fact = summaries.filter(status__in=states).order_by("id").first()
    return CallSummary.parse(fact.content).as_json() | {"fact": fact.pk} if fact else None
