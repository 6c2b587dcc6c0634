"""What an agent is told about a customer when a conversation starts."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic_core import to_json

from customers.models import AttributeValue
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
NOTHING: dict[str, Any] = {"text": "", "items": []}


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
    values = AttributeValue.objects.filter(customer__code=code, value__isnull=False, attribute__deleted=False)
    attributes = dict(values.order_by("attribute_id").values_list("attribute__title", "value"))
    best_first = json.loads(to_json(sorted(items, key=lambda item: -item["score"])))
    return worded(best_first, attributes, agent.briefing_characters)


def worded(items: list[dict[str, Any]], attributes: dict[str, Any], budget: int) -> dict[str, Any]:
    chosen = sorted(
        prompting.compose(items, budget, attributes)[1], key=lambda item: item["observed_at"], reverse=True
    )
    text, chosen = prompting.compose(chosen, budget, attributes)
    return {"text": text, "items": chosen, "attributes": attributes, "budget": budget}


def briefing_seen(actor: Actor, run: Run) -> dict[str, Any]:
    """What the agent was told. A person sees only the part that came from their own spaces."""
    told = run.conversation.briefing
    if actor.is_agent or actor.is_admin or not told["items"]:
        return told
    slugs = set(visible_spaces(actor).values_list("slug", flat=True))
    return worded(
        [item for item in told["items"] if item["space"] in slugs], told["attributes"], told["budget"]
    )
