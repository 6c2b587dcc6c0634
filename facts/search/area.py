from dataclasses import dataclass
from datetime import datetime

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from facts.models import Fact, Passage
from facts.queries.facts import facts_by_id
from spaces.models import Scope, Space


@dataclass(frozen=True)
class Area:
    """Where a search looks: some facts, in some scopes of one space."""

    space: Space
    among: QuerySet[Fact] | None  # None is every live fact.
    scopes: list[Scope] | None  # None is the whole space.
    size: int
    as_of: datetime | None = None  # Set if `among` holds facts as they were then.

    @classmethod
    def of(
        cls, space: Space, among: QuerySet[Fact] | None, scopes: list[Scope], as_of: datetime | None = None
    ) -> "Area":
        return cls(space, among, scopes, sum(scope.size for scope in scopes), as_of)

    @classmethod
    def everywhere(cls, space: Space, among: QuerySet[Fact] | None, as_of: datetime | None = None) -> "Area":
        return cls(space, among, None, space.scopes.aggregate(size=Sum("size", default=0))["size"], as_of)

    @property
    def now(self) -> datetime:
        """What ages are counted from."""
        return self.as_of or timezone.now()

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
        passages = Passage.objects.filter(self.where, model=self.space.indexed_model)
        if self.as_of:  # By the fact's id, so that only the facts of the passages looked at are worked out.
            return passages.filter(
                Exists(self.facts.filter(pk=OuterRef("fact"), wording=OuterRef("wording")))
            )
        return passages.filter(wording__in=self.facts.values("wording"))

    def load(self, ids: list[int]) -> dict[int, Fact]:
        """These facts by id, each with its scope, and in the past as they were then."""
        if self.as_of:
            return self.facts.select_related("scope").in_bulk(ids)
        return facts_by_id(ids, self.scopes)

    def wordings(self) -> list[tuple[int, list[int]]]:
        """These facts' current wordings, by scope."""
        return list(self.facts.order_by().values_list("scope_id").annotate(ids=ArrayAgg("wording_id")))
