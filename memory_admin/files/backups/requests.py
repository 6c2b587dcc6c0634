"""Requests to be forgotten that a backup is too old to know of. A restore heeds them again."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from facts.actions.forgetting import Meant, forget
from facts.models import Review
from spaces.access import Grant
from spaces.models import Event, Space
from spaces.scopes import owner_of
from spaces.values import Labels


@dataclass
class Request:
    """Another installation's backup may use the same numbers, so rows are known by when they were created."""

    space: datetime
    labels: Labels
    facts: dict[int, datetime] | None  # None is everything.


def requests_since(moment: datetime) -> list[Request]:
    found = []
    asked = Review.objects.filter(reason=Review.Reason.FORGET, created_at__gt=moment)
    for review in asked.select_related("space", "scope").order_by("id"):
        if Event.objects.filter(pk=review.detail["event"], undone=False).exists():
            named = review.space.facts.filter(id__in=[*review.detail["facts"], *review.detail["summaries"]])
            facts = None if review.detail["everything"] else dict(named.values_list("id", "created_at"))
            found.append(Request(review.space.created_at, review.scope.labels, facts))
    return found


def heed_again(requests: list[Request]) -> Counter[str]:
    count = 0
    for request in requests:
        for space in Space.objects.filter(created_at=request.space):
            named = request.facts or {}
            same = [fact.pk for fact in space.facts.filter(id__in=named) if fact.created_at == named[fact.pk]]
            owner = owner_of(request.labels)
            meant = Meant(Grant(space), owner, None if request.facts is None else same, set())
            if not meant.is_nothing:
                forget(meant, request.labels, restored=True)
                count += 1
    return +Counter({"requests to forget": count})
