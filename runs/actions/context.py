from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from facts.actions.recalling import count_recall
from facts.dates import mentions_time
from facts.inputs import Question
from facts.queries.search import Hit
from graphs.queries.recall import answer
from runs import prompting
from runs.coherence import reconciled
from runs.fading import Fading
from runs.models import Agent
from runs.queries.agents import attachments
from runs.queries.runs import scope_in_run, started
from spaces.access import Grant
from spaces.models import Space
from spaces.queries.opt_outs import is_opted_out, unpinned

BUDGET = 8_000


def recall(grant: Grant, question: Question) -> list[Hit]:
    run = started(grant.actor, question.run, grant.read_scope(question.scope))
    grant = replace(grant, dry_run=run.is_draft)
    question = question.model_copy(update={"query": run.mask(grant, question.query)})
    if grant.is_agent and not question.time_zone and mentions_time(question.query):
        agent = Agent.objects.filter(actor=grant.actor).first()
        question = question.model_copy(update={"time_zone": agent and agent.zone})
    hits = answer(grant, question)
    count_recall(grant, question, hits)
    return hits


def context(
    agent: Agent, question: Question, repeat_briefing: bool = False, with_ids: bool = False
) -> dict[str, Any]:
    """Recall from every attached space by its own preset, as text for the prompt.

    With no query it leaves out what a briefing would. A query also finds what has ended, marked so.
    For a customer whose memory is off it gives only what is shared, and logs nothing of what they said.
    """
    run = scope_in_run(agent.actor, question.scope, question.run)
    attached = attachments(agent) if agent.memory_enabled else []
    is_off = is_opted_out(run.scope)
    query = run.mask(attached[0].grant, question.query) if attached else ""
    fading, spaces = Fading.of(agent), {each.grant.space.slug: each.grant.space for each in attached}

    def item_of(hit: Hit, space: Space) -> prompting.Item | None:
        return prompting.item_of(hit, space, fading.zone) if query.strip() else fading.item(hit, space)

    reads = []
    for each in attached:
        grant = replace(unpinned(each.grant) if is_off else each.grant, dry_run=run.is_draft)
        own = {
            "query": query,
            "time_zone": question.time_zone or (agent.zone if agent.time_zone else None),
            "scope": {"agent": agent.slug} | ({} if is_off else run.scope),
            "preset": question.preset or each.usable_preset,
        }
        asked = question.model_copy(update=own)
        reads.append((grant, asked, answer(grant, asked)))
    # Scores of different spaces cannot be compared, so the spaces take turns.
    by_space = [[item_of(hit, grant.space) for hit in hits] for grant, _asked, hits in reads]
    found = [item for item in chain(*zip_longest(*by_space)) if item]
    items = reconciled(found, lambda fact, beside: item_of(Hit(fact), spaces[beside["space"]]))
    items = items if repeat_briefing else untold(items, run.briefed)
    text, items = prompting.compose(items, BUDGET, with_ids=with_ids)
    given = {version for item in items for version in item["versions"]}
    for grant, asked, hits in [] if is_off else reads:
        count_recall(grant, asked, [hit for hit in hits if hit.fact.wording_id in given])
    return {"text": text, "items": items}


def untold(items: list[prompting.Item], briefed: list[int]) -> list[prompting.Item]:
    """What the briefing gave is repeated only beside something new that is in conflict with it."""
    told = set(briefed)
    return [
        item
        for group in prompting.together(items)
        if any(told.isdisjoint(each["versions"]) for each in group)
        for item in group
    ]
