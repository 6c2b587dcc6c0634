from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from facts.actions.recalling import count_recall
from facts.dates import mentions_time
from facts.inputs import Question
from facts.queries.search import Hit
from graphs.queries.recall import answer
from runs import prompting
from runs.models import Agent
from runs.queries.agents import attachments
from runs.queries.runs import scope_in_run
from spaces.access import Grant

BUDGET = 8_000


def recall(grant: Grant, question: Question) -> list[Hit]:
    question = grant.masked(question, "query")
    if grant.is_agent and not question.time_zone and mentions_time(question.query):
        agent = Agent.objects.filter(actor=grant.actor).first()
        question = question.model_copy(update={"time_zone": agent and agent.zone})
    hits = answer(grant, question)
    count_recall(grant, question, hits)
    return hits


def context(agent: Agent, question: Question) -> dict[str, Any]:
    """Recall from every attached space by its own preset, as text for the prompt."""
    scope, is_draft = scope_in_run(agent.actor, question.scope, question.run)
    attached = attachments(agent) if agent.memory_enabled else []
    query = attached[0].grant.mask(question.query) if attached else ""
    by_space = []
    for each in attached:
        grant = replace(each.grant, dry_run=is_draft)
        own = {
            "query": query,
            "time_zone": question.time_zone or (agent.zone if agent.time_zone else None),
            "scope": {"agent": agent.slug} | scope,
            "preset": question.preset or each.usable_preset,
        }
        asked = question.model_copy(update=own)
        hits = answer(grant, asked)
        count_recall(grant, asked, hits)
        by_space.append([prompting.item_of(hit, grant.space, agent.zone) for hit in hits])
    # Scores of different spaces cannot be compared, so the spaces take turns.
    text, items = prompting.compose([item for item in chain(*zip_longest(*by_space)) if item], BUDGET)
    return {"text": text, "items": items}
