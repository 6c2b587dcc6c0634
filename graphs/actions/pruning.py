from collections.abc import Sequence

from django.db.models import Q

from facts.models import Fact, State
from graphs.actions.merging import close_reviews
from graphs.models import Edge, Entity
from graphs.queries.entities import node_named
from graphs.queries.sight import Sight
from spaces.access import CURATORS, Grant
from spaces.journal import record
from spaces.locks import lock
from spaces.models import Event
from spaces.values import Labels


def exclude(grant: Grant, labels: Labels, entities: Sequence[str], fact_ids: Sequence[int]) -> Event:
    """Exclude edges, and entities with all their edges. A later triple about such an entity is suppressed."""
    grant.require(CURATORS)
    sight = Sight.of(grant, labels)
    nodes = [node_named(sight, entity) for entity in entities]
    ids = found = sight.row_ids(nodes)
    # What other scopes merged into a shared entity goes with it.
    while found := list(
        Entity.objects.filter(merged_into__in=found).exclude(id__in=ids).values_list("id", flat=True)
    ):
        ids = ids + found
    rows = Entity.objects.filter(id__in=ids)
    edges = Edge.objects.filter(
        Q(subject_id__in=ids) | Q(object_id__in=ids) | Q(sight.within, fact_id__in=fact_ids)
    )
    with record(grant, "exclude", entities=len(nodes)) as journal:
        lock(grant.space.scopes.filter(id__in=rows.values("scope").union(edges.values("scope"))))
        journal.change_all(rows, excluded=True)
        facts = Fact.objects.filter(id__in=edges.values("fact_id"), status=State.LIVE)
        journal.event.detail["count"] = journal.change_all(facts, status=State.EXCLUDED)
        close_reviews(journal, Q(entities__overlap=ids))
    return journal.event
