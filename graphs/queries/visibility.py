from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from facts.models.facts import live
from graphs.models import Alias, Edge, Entity, EntityQuerySet
from spaces.access import Grant
from spaces.models import Space
from spaces.queries.scopes import containing, readable
from spaces.values import Labels

MAX_ROWS = 20_000


def live_edges() -> QuerySet[Edge]:
    return Edge.objects.filter(live("fact__"), subject__excluded=False, object__excluded=False)


@dataclass(frozen=True)
class Visibility:
    """The part of a graph that one caller may walk."""

    space: Space
    scope_ids: list[int] | None  # None is the whole space.
    mask: Callable[[str], str] = str  # For text that goes to an embedding model.

    @classmethod
    def of(cls, grant: Grant, labels: Labels) -> "Visibility":
        """Staff also see the scopes that contain theirs, so with none they see everything."""
        if not grant.is_agent and not labels:
            return cls(grant.space, None)
        scopes = (
            readable(grant, labels) if grant.is_agent else readable(grant, labels) | containing(grant, labels)
        )
        return cls(grant.space, list(scopes.values_list("id", flat=True)), grant.mask)

    @property
    def within(self) -> Q:
        return Q(space=self.space) & (Q() if self.scope_ids is None else Q(scope_id__in=self.scope_ids))

    @property
    def rows(self) -> EntityQuerySet:
        return Entity.objects.filter(self.within, excluded=False)

    @property
    def entities(self) -> EntityQuerySet:
        return self.rows.present()

    @property
    def aliases(self) -> QuerySet[Alias]:
        return Alias.objects.filter(self.within, undone=False, entity__excluded=False)

    @property
    def edges(self) -> QuerySet[Edge]:
        return live_edges().filter(self.within)

    def row_ids(self, nodes: Collection[str]) -> list[int]:
        return list(self.rows.filter(node__in=nodes).values_list("id", flat=True)[:MAX_ROWS])

    def faces(self, nodes: Collection[str]) -> dict[str, Entity]:
        """For each node, the row whose id and name stand for it: the survivor, shared before private."""
        rows = (
            self.rows.filter(node__in=nodes, merged_into=None)
            .order_by("node", "-declared", "id")
            .distinct("node")
        )
        return {row.node: row for row in rows}
