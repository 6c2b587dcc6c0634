"""What an agent is told about a customer when a conversation starts."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pydantic_core import to_json

from customers.models import AttributeValue
from customers.queries.customers import prevailing
from facts.queries.presets import BLENDED
from facts.queries.search import without_query
from facts.search.area import Area
from facts.search.tuning import Tuning
from runs import prompting
from runs.models import Agent, Run
from runs.queries.agents import Attached
from spaces.access import visible_spaces
from spaces.models import Actor
from spaces.queries.scopes import read_by

CONSIDERED = 60
SECTIONS = ("next_step", "conversation", "fact")
FIRST_CONVERSATIONS, MOST_CONVERSATIONS = 2, 6
VITAL_IMPORTANCE = 0.85
NOTHING: dict[str, Any] = {"text": "", "items": []}
PREVIEW = "preview"  # Under this key a draft's stored briefing has what would follow the draft.
Part = dict[str, Any]


def brief(agent: Agent, attached: Sequence[Attached], code: str) -> dict[str, Any]:
    """Where the budget cannot hold everything, the most important, recent and used go in. It changes nothing."""
    if not agent.memory_enabled:
        return NOTHING
    items = []
    for grant in (each.grant for each in attached):
        own = [
            scope
            for scope in read_by(grant, {"customer": code, "agent": agent.slug})
            if "customer" in scope.labels
        ]
        # An allergy is no less important for not having come up lately.
        tuning = replace(Tuning.of(grant.space, BLENDED), decay_days=None, importance_weight=1)
        hits = without_query(Area.of(grant.space, None, own), tuning, CONSIDERED)
        items += [prompting.item_of(hit, grant.space, agent.zone) for hit in hits]
    theirs = AttributeValue.objects.filter(customer__code=code)
    known = theirs.known_in([each.grant.space for each in attached]) if theirs.exists() else theirs.none()
    values = [
        {"label": each.attribute.title, "value": each.value, "space": each.scope and each.scope.space.slug}
        for each in prevailing(known.select_related("attribute", "scope__space"))
    ]
    return worded(json.loads(to_json(by_priority(items))), values, agent.briefing_characters)


def by_priority(items: list[Part]) -> list[Part]:
    """What must fit comes first: no run of conversations may crowd out an allergy. Each text appears once."""
    unique = {item["content"]: item for item in sorted(items, key=lambda item: item["score"])}
    facts = sorted(
        (item for item in unique.values() if item["section"] == "fact"), key=lambda item: -item["score"]
    )
    talks = in_order([item for item in unique.values() if item["section"] != "fact"])
    vital = [item for item in facts if item["importance"] >= VITAL_IMPORTANCE]
    return [
        *vital,
        *talks[:FIRST_CONVERSATIONS],
        *(item for item in facts if item not in vital),
        *talks[FIRST_CONVERSATIONS:MOST_CONVERSATIONS],
    ]


def in_order(items: list[Part]) -> list[Part]:
    """Open next steps, then the last conversations, then lasting facts; the newest first in each."""
    newest_first = sorted(items, key=lambda item: item["observed_at"], reverse=True)
    return sorted(newest_first, key=lambda item: SECTIONS.index(item.get("section", "fact")))


def worded(items: list[Part], values: list[Part], budget: int) -> dict[str, Any]:
    """Each item and value names the space that it came from, or none if an admin set it for all."""
    attributes = {each["label"]: each["value"] for each in values}
    chosen = in_order(prompting.compose(items, budget, attributes)[1])
    text, chosen = prompting.compose(chosen, budget, attributes)
    return {"text": text, "items": chosen, "values": values, "budget": budget}


def without(told: dict[str, Any], unwanted: Callable[[Part], bool]) -> dict[str, Any]:
    """The briefing, less some of its items and values."""
    items, values = (
        [part for part in told.get(name, []) if not unwanted(part)] for name in ("items", "values")
    )
    is_whole = (items, values) == (told["items"], told.get("values", []))
    return told if is_whole else told | worded(items, values, told["budget"])


def briefing_seen(actor: Actor, run: Run) -> dict[str, Any]:
    """What the agent was told, as far as the actor's spaces go. Whoever has the call now gets all of it."""
    told = {name: part for name, part in run.conversation.briefing.items() if name != PREVIEW}
    if actor.is_admin or (run.agent_id == actor.pk and not run.ended_at):
        return told
    slugs = {None, *visible_spaces(actor).values_list("slug", flat=True)}
    return without(told, lambda part: part["space"] not in slugs)
