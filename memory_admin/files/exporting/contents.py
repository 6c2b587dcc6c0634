"""The rows that an export of some scopes holds."""

from django.db.models import BigIntegerField, F, Func, Q, QuerySet

from facts.models import Fact, Review, State
from facts.models.facts import UNDONE, FactQuerySet
from graphs.models import Edge, Entity
from spaces.access import CURATORS, Grant
from spaces.queries.scopes import containing
from spaces.values import Labels


class Contents:
    def __init__(self, grant: Grant, labels: Labels) -> None:
        grant.require(CURATORS)
        self.space = grant.space
        self.labels = labels
        self.scopes = containing(grant, labels)
        self.within = Q(space=self.space, scope__in=self.scopes)

    @property
    def facts(self) -> FactQuerySet:
        return Fact.objects.present().filter(self.within).select_related("scope").order_by("id")

    @property
    def reviews(self) -> QuerySet[Review]:
        """Without the pairs that join two ids of a merged customer."""
        reviews = Review.objects.filter(self.within).select_related("scope").order_by("id")
        reviews = reviews.filter(Q(second=None) | Q(second__scope=F("first__scope")))
        return reviews.exclude(Q(status=UNDONE) | Q(first__status=UNDONE) | Q(second__status=UNDONE))

    @property
    def held_by_siblings(self) -> QuerySet[Review]:
        """Open pairs whose second fact is held because of one under another id of its customer."""
        pairs = self.space.reviews.filter(
            status=Review.OPEN, second__scope__in=self.scopes, second__status=State.HELD
        )
        pairs = pairs.exclude(first__scope=F("second__scope")).select_related("second__scope")
        return pairs.order_by("second_id", "id").distinct("second_id")

    @property
    def entities(self) -> QuerySet[Entity]:
        """The scopes' own, the wider ones that they name, and whatever those are merged with."""
        edges = Edge.objects.filter(self.within).exclude(fact__status=UNDONE).order_by()
        reviewed = Func("entities", function="unnest", output_field=BigIntegerField())
        own = Entity.objects.present().filter(self.within).values("id")
        ids = own.union(
            edges.values("subject_id"),
            edges.values("object_id"),
            self.reviews.order_by().values_list(reviewed),
        )
        named = self.space.entities.filter(id__in=ids)
        scopes = named.values("scope_id").union(self.space.scopes.filter(labels={}).values("id"))
        rows = self.space.entities.filter(node__in=named.values("node"), scope__in=scopes)
        return rows.select_related("scope").order_by("id")
