"""The graph's side of Review."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Prefetch
from django.utils.translation import gettext as _

from facts.actions import reviewing
from facts.actions.reviewing import Decision, take
from facts.indexing import hold_model
from facts.models import Review
from graphs.actions.merging import lock_nodes, pair_up, point
from graphs.models import Alias, Edge, Entity
from spaces.access import Grant
from spaces.errors import Conflict
from spaces.journal import record
from spaces.models import Event

SHOWN = 3


def root(row: Entity) -> Entity:
    return root(row.merged_into) if row.merged_into else row


def decide(grant: Grant, review: Review, decision: Decision, versions: Sequence[int] = ()) -> Event:
    if review.entities:
        return decide_entities(grant, review, decision)
    return reviewing.decide(grant, review, decision, versions=versions)


def decide_entities(grant: Grant, review: Review, decision: Decision) -> Event:
    """Of look-alikes, the one kept takes in the other. Of two candidates, it takes in the mention."""
    rows = Entity.objects.filter(id__in=review.entities)
    with record(grant, "decide", reason=review.reason, decision=decision) as journal:
        hold_model(grant.space)
        lock_nodes(journal, rows.values_list("node", flat=True))
        take(journal, grant, review, decision)
        journal.flush()
        if decision != Decision.BOTH:
            current = rows.in_bulk()
            if len(current) < len(review.entities):
                raise Conflict(_("This item has already been settled."))
            entities = [root(current[pk]) for pk in review.entities]
            kept = entities.pop(0 if decision == Decision.FIRST else 1)
            if entities[-1].node != kept.node:
                point(journal, pair_up(entities[-1:], [kept]))
    return journal.event


def describe(reviews: Sequence[Review]) -> dict[int, dict[str, Any]]:
    """What a person needs to tell the entities apart, by row id."""
    edges = Edge.objects.select_related("fact").order_by("-fact_id")[:SHOWN]
    rows = Entity.objects.filter(
        id__in=[pk for review in reviews for pk in review.entities]
    ).prefetch_related(
        Prefetch("aliases", Alias.objects.filter(undone=False).order_by("id")[: 2 * SHOWN], "some_aliases"),
        Prefetch("outgoing", edges, "some_outgoing"),
        Prefetch("incoming", edges, "some_incoming"),
    )
    return {row.pk: summary(row) for row in rows}


def summary(row: Any) -> dict[str, Any]:
    return {
        "entity": row.entity,
        "name": row.name,
        "aliases": [alias.text for alias in row.some_aliases if alias.text != row.name],
        "facts": [edge.fact.summary for edge in (row.some_outgoing + row.some_incoming)[:SHOWN]],
    }
