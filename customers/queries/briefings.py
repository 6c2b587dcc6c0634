"""What an agent is told about a customer when a conversation starts."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pydantic_core import to_json

from customers.models import AttributeValue
from customers.queries.customers import prevailing
from facts.models import Fact, Progress
from facts.queries.presets import BLENDED
from facts.queries.search import Hit, without_query
from facts.search.area import Area
from facts.search.tuning import Tuning
from runs import prompting
from runs.coherence import reconciled
from runs.fading import Fading
from runs.models import Agent, Run
from runs.queries.agents import Attached
from spaces.access import Grant, visible_spaces
from spaces.merged import ids_of
from spaces.models import Actor
from spaces.queries.opt_outs import is_opted_out
from spaces.queries.scopes import read_by
from spaces.values import Labels

CONSIDERED = 60
SECTIONS = ("next_step", "conversation", "fact")
FIRST_CONVERSATIONS, MOST_CONVERSATIONS = 2, 6
NOTHING: dict[str, Any] = {"text": "", "items": []}
PREVIEW = "preview"  # Under this key a draft's stored briefing has what would follow the draft.
Part = dict[str, Any]


def brief(agent: Agent, attached: Sequence[Attached], code: str) -> dict[str, Any]:
    """Where the budget cannot hold everything, the most important, recent and used go in. It changes nothing."""
    if not agent.memory_enabled or is_opted_out({"customer": code}):
        return NOTHING
    fading, spaces = Fading.of(agent), {each.grant.space.slug: each.grant.space for each in attached}
    found = [
        item
        for grant in (each.grant for each in attached)
        for hit in considered(grant, {"customer": code, "agent": agent.slug}, fading)
        if (item := fading.item(hit, grant.space))
    ]
    items = reconciled(found, lambda fact, beside: fading.item(Hit(fact), spaces[beside["space"]]))
    theirs = AttributeValue.objects.filter(customer__code__in=ids_of(code))
    known = theirs.known_in([each.grant.space for each in attached]) if theirs.exists() else theirs.none()
    shown = prevailing(known.select_related("attribute", "scope__space"))
    titles = [each.attribute.title for each in shown]
    values = [
        {
            # Earlier versions let two attributes have one label.
            "label": title if titles.count(title) == 1 else f"{title} ({each.attribute.name})",
            "value": each.value,
            "space": each.scope and each.scope.space.slug,
        }
        for each, title in zip(shown, titles, strict=True)
    ]
    return worded(json.loads(to_json(by_priority(items))), values, agent.briefing_characters)


def considered(grant: Grant, labels: Labels, fading: Fading) -> list[Hit]:
    own = [scope for scope in read_by(grant, labels) if "customer" in scope.labels]
    # An allergy is no less important for not having come up lately.
    tuning = replace(Tuning.of(grant.space, BLENDED), decay_days=None, importance_weight=1)
    area = Area.of(grant.space, Fact.objects.live().filter(fading.possible), own)
    hits = without_query(area, tuning, CONSIDERED)
    if len(hits) == CONSIDERED:
        overdue = Fact.objects.overdue(fading.today).filter(area.where).select_related("scope")
        hits += map(
            Hit, overdue.exclude(id__in=[hit.fact.pk for hit in hits]).order_by("-due_on")[:CONSIDERED]
        )
    return hits


def by_priority(items: list[Part]) -> list[Part]:
    """What must fit comes first: no run of conversations may crowd out an allergy, or a promise that is overdue."""
    best_first = sorted(items, key=lambda item: -item["score"])
    facts = [item for item in best_first if item["section"] == "fact"]
    talks = in_order([item for item in items if item["section"] != "fact" and not is_overdue(item)])
    first = [item for item in facts if item["importance"] >= prompting.VITAL_IMPORTANCE]
    first += [item for item in in_order(items) if is_overdue(item) and item not in first]
    # Beyond the last few conversations, only up to the oldest that is open, so that what answered it comes too.
    last_open = max(
        (place for place, item in enumerate(talks, 1) if item["progress"] == Progress.OPEN), default=0
    )
    return [
        *first,
        *talks[:FIRST_CONVERSATIONS],
        *(item for item in facts if item not in first),
        *talks[FIRST_CONVERSATIONS : max(MOST_CONVERSATIONS, last_open)],
    ]


def is_overdue(item: Part) -> bool:
    return item["progress"] == Progress.OVERDUE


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
