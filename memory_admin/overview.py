"""The home page's figures: each is one query, however many spaces there are."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from facts.models import Fact
from facts.queries.reviews import waiting
from spaces.access import CURATORS, visible_spaces
from spaces.models import Actor, Event, Job, Scope, Space

DAYS = 14


@dataclass
class Overview:
    space: Space
    facts: int
    scopes: int
    reviews: int
    failed_jobs: int
    activity: list[tuple[date, int]]


def per_space(rows: QuerySet[Any], spaces: list[Space]) -> dict[int, int]:
    return dict(rows.filter(space__in=spaces).values_list("space").annotate(count=Count("*")))


def overview(actor: Actor) -> list[Overview]:
    spaces = list(visible_spaces(actor).order_by("name")) if actor.role in CURATORS else []
    days = [timezone.localdate() - timedelta(days=back) for back in reversed(range(DAYS))]
    since = timezone.now() - timedelta(days=DAYS)
    recent = Event.objects.filter(space__in=spaces, created_at__gte=since)
    events = {
        (space, day): count
        for space, day, count in recent.values_list("space", TruncDate("created_at")).annotate(n=Count("*"))
    }
    facts = per_space(Fact.objects.live(), spaces)
    scopes = per_space(Scope.objects.filter(size__gt=0), spaces)
    reviews = per_space(waiting(), spaces)
    failed = per_space(Job.objects.filter(status=Job.Status.FAILED, created_at__gte=since), spaces)
    return [
        Overview(
            space,
            facts.get(space.pk, 0),
            scopes.get(space.pk, 0),
            reviews.get(space.pk, 0),
            failed.get(space.pk, 0),
            [(day, events.get((space.pk, day), 0)) for day in days],
        )
        for space in spaces
    ]
