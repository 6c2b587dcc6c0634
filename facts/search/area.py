from dataclasses import dataclass

from django.db.models import Q, QuerySet, Sum

from facts.models import Fact, Passage
from spaces.models import Scope, Space


@dataclass(frozen=True)
class Area:
    """Where a search looks: some facts, in some scopes of one space."""

    space: Space
    facts: QuerySet[Fact]
    scope_ids: list[int] | None  # None is the whole space.
    size: int

    @classmethod
    def of(cls, space: Space, facts: QuerySet[Fact], scopes: list[Scope]) -> "Area":
        ids = [scope.pk for scope in scopes]
        return cls(space, facts.filter(scope_id__in=ids), ids, sum(scope.size for scope in scopes))

    @classmethod
    def everywhere(cls, space: Space, facts: QuerySet[Fact]) -> "Area":
        return cls(space, facts, None, space.scopes.aggregate(size=Sum("size", default=0))["size"])

    @property
    def passages(self) -> QuerySet[Passage]:
        """The passages of these facts' current wordings, under the model in use."""
        where = Q(space=self.space) if self.scope_ids is None else Q(scope_id__in=self.scope_ids)
        return Passage.objects.filter(
            where, model=self.space.indexed_model, wording__in=self.facts.values("wording")
        )
