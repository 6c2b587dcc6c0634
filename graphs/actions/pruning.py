from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from facts.models import Fact, State
from graphs import names
from graphs.actions.merging import close_reviews
from graphs.models import Edge, Entity
from graphs.queries.entities import node_named
from graphs.queries.visibility import Visibility
from spaces.access import CURATORS, Grant
from spaces.errors import Conflict
from spaces.journal import record
from spaces.locks import lock
from spaces.models import Event
from spaces.values import Labels


@dataclass(frozen=True)
class Excluded:
    event: Event
    kept: list[str]  # Entities that stay, because they are in use beyond the filters.


def exclude(
    grant: Grant,
    labels: Labels,
    entities: Sequence[str],
    fact_ids: Sequence[int],
    hidden_types: Sequence[str] = (),
) -> Excluded:
    """Exclude edges, and entities with their edges, as far as the scope and type filters show them.

    A later triple about an excluded entity is suppressed, unless one of its edges has been restored.
    """
    grant.require(CURATORS)
    visibility = Visibility.of(grant, labels)
    nodes = {node_named(visibility, entity) for entity in entities}
    with record(grant, "exclude") as journal:
        rows = visibility.rows.filter(node__in=nodes)
        touching = Q(subject__in=rows) | Q(object__in=rows)
        hidden = with_an_end_of(hidden_types)
        edges = Edge.objects.filter(visibility.within, (touching & ~hidden) | Q(fact_id__in=fact_ids))
        lock(grant.space.scopes.filter(id__in=rows.values("scope").union(edges.values("scope"))))

        # An entity with edges that the filters hide has to stay.
        hidden_edges = visibility.edges.filter(touching, hidden)
        leaving = rows.filter(scope__labels__contains=labels).exclude(
            Q(node__in=hidden_edges.values("subject__node")) | Q(node__in=hidden_edges.values("object__node"))
        )
        ids = list(leaving.values_list("id", flat=True))
        staying = set(rows.present().exclude(id__in=ids).values_list("node", flat=True))
        kept = sorted(face.entity for face in visibility.faces(staying).values())

        facts = Fact.objects.filter(id__in=edges.values("fact_id"), status=State.LIVE)
        count = journal.change_all(facts, status=State.EXCLUDED)
        if kept and not count and not ids:
            raise Conflict(_("%s is in use beyond this filter. Clear the filter to exclude it.") % kept[0])
        journal.change_all(Entity.objects.filter(id__in=ids), excluded=True)
        close_reviews(journal, Q(entities__overlap=ids))
        journal.event.detail = {"entities": len(nodes - staying), "count": count}
    return Excluded(journal.event, kept)


def with_an_end_of(types: Sequence[str]) -> Q:
    """By the node, since a merged entity is drawn with its survivor's type."""
    condition = Q(pk__in=[])
    for prefix in {f"{names.fold(type_)}:" for type_ in types}:
        condition |= Q(subject__node__startswith=prefix) | Q(object__node__startswith=prefix)
    return condition
