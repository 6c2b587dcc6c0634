"""How much a space holds. A small one is counted on the spot, and a large one by the worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery

from facts.models import Fact, View
from facts.models.facts import UNSCREENED
from facts.queries.lists import MOST_USED, conditions
from facts.queries.reviews import waiting
from spaces.models import Scope, Space

SMALL = 5_000


@dataclass
class Counts:
    of: dict[str, int]  # Empty for a large space that the worker has not reached.
    at: datetime | None = None  # When the worker counted, if it did.


def count_lists(space: Space) -> dict[str, int]:
    views = {str(view): Count("id", filter=condition) for view, condition in conditions(space).items()}
    facts = Fact.objects.live().filter(space=space)
    counts = facts.aggregate(**views, facts=Count("*"), unscreened=Count("id", filter=UNSCREENED))
    return counts | {str(View.MOST_USED): min(counts[View.MOST_USED], MOST_USED)}


def count_sizes(spaces: Sequence[Space]) -> dict[int, dict[str, int]]:
    def per_space(rows: QuerySet[Any]) -> dict[int, int]:
        return dict(rows.filter(space__in=spaces).values_list("space").annotate(count=Count("*")))

    rows = {"facts": Fact.objects.live(), "scopes": Scope.objects.filter(size__gt=0), "reviews": waiting()}
    counts = {name: per_space(each) for name, each in rows.items()}
    return {space.pk: {name: counts[name].get(space.pk, 0) for name in rows} for space in spaces}


def of_large(spaces: Sequence[Space]) -> dict[int, Counts]:
    """The worker's counts, for those of the spaces that are large."""
    # In the order of an index, or finding that a space is small could mean reading every other space.
    one_more = (
        Fact.objects.filter(space=OuterRef("pk")).order_by("status", "id").values("id")[SMALL : SMALL + 1]
    )
    among = Space.objects.filter(id__in=[space.pk for space in spaces]).alias(beyond=Subquery(one_more))
    rows = among.filter(beyond__isnull=False).values_list("id", "digest__counts", "digest__counted_at")
    return {pk: Counts(counts or {}, at) for pk, counts, at in rows}


def list_counts(space: Space) -> Counts:
    return of_large([space]).get(space.pk) or Counts(count_lists(space))


def sizes(spaces: Sequence[Space]) -> dict[int, Counts]:
    """Each one's live facts, scopes and waiting reviews."""
    large = of_large(spaces)
    small = count_sizes([space for space in spaces if space.pk not in large])
    return large | {pk: Counts(counts) for pk, counts in small.items()}
