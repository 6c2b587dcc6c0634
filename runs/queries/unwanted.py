from collections.abc import Sequence
from typing import Any

from facts.call_summaries import CallSummary
from facts.models import Write
from runs.extraction.unwanted import RESEMBLES, resemblance
from runs.models import Agent
from spaces.access import ADMINS, require
from spaces.models import Actor

RECENT_RUNS = 100
MOST_WRITES = 300


def would_drop(actor: Actor, agent: Agent, examples: Sequence[str]) -> list[dict[str, Any]]:
    """What the examples would have kept out of memory in the agent's recent runs, the closest first."""
    require(actor, ADMINS)
    runs = list(agent.actor.runs.order_by("-id").values_list("name", flat=True)[:RECENT_RUNS])
    writes = (
        Write.objects.filter(run__in=runs, actor=agent.actor, undone=False).exclude(run="").order_by("-id")
    )
    kept = {
        text: run
        for content, run in writes.values_list("content", "run")[:MOST_WRITES]
        for text in CallSummary.parse(content).items
    }
    scored = sorted(zip(resemblance(list(kept), examples), kept.items(), strict=True), reverse=True)
    return [
        {"content": text, "run": run, "resemblance": round(score, 2)}
        for score, (text, run) in scored
        if score >= RESEMBLES
    ]
