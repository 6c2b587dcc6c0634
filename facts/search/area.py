from dataclasses import dataclass

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Q, QuerySet, Sum

from facts.models import Fact, Passage
from spaces.models import Scope, Space


@dataclass(frozen=True)
class Area:
    """Where a search looks: some facts, in some scopes of one space."""

    space: Space
    among: QuerySet[Fact] | None  # None is every live fact.
    scopes: list[Scope] | None  # None is the whole space.
    size: int

    @classmethod
    def of(cls, space: Space, among: QuerySet[Fact] | None, scopes: list[Scope]) -> "Area":
        return cls(space, among, scopes, sum(scope.size for scope in scopes))

    @classmethod
    def everywhere(cls, space: Space, among: QuerySet[Fact] | None) -> "Area":
        return cls(space, among, None, space.scopes.aggregate(size=Sum("size", default=0))["size"])

    @property
    def scope_ids(self) -> list[int] | None:
        return None if self.scopes is None else [scope.pk for scope in self.scopes]

    @property
    def where(self) -> Q:
        return Q(space=self.space) if self.scope_ids is None else Q(scope_id__in=self.scope_ids)

    @property
    def facts(self) -> QuerySet[Fact]:
        return (Fact.objects.live() if self.among is None else self.among).filter(self.where)

    @property
    def passages(self) -> QuerySet[Passage]:
        """The passages of these facts' current wordings, under the model in use."""
        return Passage.objects.filter(
            self.where, model=self.space.indexed_model, wording__in=self.facts.values("wording")
        )

    def wordings(self) -> list[tuple[int, list[int]]]:
        """These facts' current wordings, by scope."""
        return list(self.facts.order_by().values_list("scope_id").annotate(ids=ArrayAgg("wording_id")))
