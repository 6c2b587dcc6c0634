from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.db.models import BooleanField, Func, Q, QuerySet, Value
from django.utils import timezone

from facts.models import Fact
from facts.models.facts import live
from graphs.models import Alias, Edge, Entity, EntityQuerySet
from spaces.access import Grant
from spaces.models import Space
from spaces.queries.scopes import containing, readable
from spaces.values import Labels

MAX_ROWS = 20_000


def live_edges() -> QuerySet[Edge]:
    return Edge.objects.filter(live("fact__"))


class HasLiveEdge(Func):
    """The edge may be on another record of the entity's node: one in its scope or, if it is shared, a merged one.

    As ORM subqueries, this added 12 ms to each of a recall's queries. It is scalar as in `present`.
    """

    output_field = BooleanField()
    template = """(
        SELECT true FROM (VALUES (%(expressions)s)) AS given (space_id, scope_id, node, moment)
        JOIN graphs_entity record ON (record.space_id, record.node) = (given.space_id, given.node)
        JOIN graphs_edge edge ON edge.subject_id = record.id OR edge.object_id = record.id
        WHERE (
            record.scope_id = given.scope_id
            OR record.merged_into_id IS NOT NULL
            AND (SELECT labels = '{}' FROM spaces_scope scope WHERE scope.id = given.scope_id)
        ) AND (
            SELECT status = 'live' AND (expires_at IS NULL OR expires_at > given.moment)
            FROM facts_fact fact WHERE fact.id = edge.fact_id
        )
        LIMIT 1
    ) IS NOT NULL"""


def included(path: str = "") -> Q:
    """That an entity was not excluded, or has had an edge restored. `path` leads to it, as in `entity__`."""
    is_back = HasLiveEdge(f"{path}space", f"{path}scope", f"{path}node", Value(timezone.now()))
    return Q(**{f"{path}excluded": False}) | Q(is_back)


@dataclass(frozen=True)
class Visibility:
    """The part of a graph that one caller may walk."""

    space: Space
    scope_ids: list[int] | None  # None is the whole space.
    mask: Callable[[str], str] = str  # For text that goes to an embedding model.
    among: QuerySet[Fact] | None = None  # The facts whose edges count. None is every live one.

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
        return Entity.objects.filter(self.within, included())

    @property
    def entities(self) -> EntityQuerySet:
        return self.rows.present()

    @property
    def aliases(self) -> QuerySet[Alias]:
        return Alias.objects.filter(self.within, included("entity__"), undone=False)

    @property
    def edges(self) -> QuerySet[Edge]:
        edges = live_edges() if self.among is None else Edge.objects.filter(fact__in=self.among.values("id"))
        return edges.filter(self.within)

    def row_ids(self, nodes: Collection[str]) -> list[int]:
        """For finding edges. Excluded rows have no live ones, so they need not be left out."""
        rows = Entity.objects.filter(self.within, node__in=nodes)
        return list(rows.values_list("id", flat=True)[:MAX_ROWS])

    def faces(self, nodes: Collection[str]) -> dict[str, Entity]:
        """For each node, the row whose id and name stand for it: the survivor, shared before private."""
        rows = (
            self.rows.filter(node__in=nodes, merged_into=None)
            .order_by("node", "-declared", "id")
            .distinct("node")
        )
        return {row.node: row for row in rows}
