"""The home page's figures: each is one query, however many spaces there are."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import accumulate
from typing import Any

from django.core.cache import cache
from django.db.models import Count, IntegerField, Q, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, TruncDate
from django.utils import timezone
from django.utils.translation import gettext as _

from facts.models import Fact, Review
from facts.queries.reviews import waiting
from runs.queries.runs import visible_runs
from spaces.access import visible_spaces
from spaces.days import midnight
from spaces.models import Actor, Event, Job, Scope, Space

DAYS = 14
PAST_DAYS_KEPT_SECONDS = 600
MEASURES = {
    "events": Count("*"),
    "writes": Sum(
        Cast(KT("detail__count"), IntegerField()), filter=Q(verb__in=["write", "import"]), default=0
    ),
    "recalls": Count("id", filter=Q(verb="recall")),
    "empty": Count("id", filter=Q(verb="recall", detail__results=[])),
    "decided": Count("id", filter=Q(verb__in=["decide", "judge"], undone=False)),
}

Series = list[tuple[date, int]]


@dataclass
class Card:
    space: Space
    facts: int
    scopes: int
    reviews: int
    failed_jobs: int
    activity: Series


@dataclass
class Trend:
    label: str
    days: Series
    figure: int
    is_warning: bool = False


def tally(spaces: list[Space], **period: datetime) -> list[dict[str, Any]]:
    events = Event.objects.filter(space__in=spaces, **period)
    return list(events.values("space_id", day=TruncDate("created_at")).annotate(**MEASURES))


def per_day(rows: QuerySet[Any]) -> Counter[date]:
    return Counter(dict(rows.values_list(TruncDate("created_at")).annotate(count=Count("*"))))


class Overview:
    def __init__(self, actor: Actor) -> None:
        self.spaces = list(visible_spaces(actor).order_by("name"))
        self.days = [timezone.localdate() - timedelta(days=back) for back in reversed(range(DAYS))]
        self.since, today = midnight(self.days[0]), midnight(self.days[-1])
        # A busy desk logs millions of events in two weeks, and the days before today hardly change.
        name = (
            f"overview:{today.timestamp()}:{hash(tuple((each.pk, each.created_at) for each in self.spaces))}"
        )
        past = cache.get_or_set(
            name,
            lambda: tally(self.spaces, created_at__gte=self.since, created_at__lt=today),
            PAST_DAYS_KEPT_SECONDS,
        )
        self.tallies = (past or []) + tally(self.spaces, created_at__gte=today)
        self.reviews = self.per_space(waiting())
        self.failed_runs = visible_runs(actor).filter(job__status=Job.Status.FAILED)
        self.failed = Job.objects.filter(status=Job.Status.FAILED, created_at__gte=self.since)

    def forget_requests(self) -> list[tuple[Space, int]]:
        counts = self.per_space(Review.objects.filter(reason=Review.Reason.FORGET, status=Review.OPEN))
        return [(space, counts[space.pk]) for space in self.spaces if counts[space.pk]]

    def per_space(self, rows: QuerySet[Any]) -> Counter[int]:
        return Counter(
            dict(rows.filter(space__in=self.spaces).values_list("space").annotate(count=Count("*")))
        )

    def series(self, measure: str, space: Space | None = None) -> Series:
        totals: Counter[date] = Counter()
        for row in self.tallies:
            if space is None or row["space_id"] == space.pk:
                totals[row["day"]] += row[measure]
        return [(day, totals[day]) for day in self.days]

    def cards(self) -> list[Card]:
        facts, scopes, failed = map(
            self.per_space, (Fact.objects.live(), Scope.objects.filter(size__gt=0), self.failed)
        )
        return [
            Card(
                space,
                facts[space.pk],
                scopes[space.pk],
                self.reviews[space.pk],
                failed[space.pk],
                self.series("events", space),
            )
            for space in self.spaces
        ]

    def trends(self) -> list[Trend]:
        failures = per_day(
            self.failed.filter(Q(space__in=self.spaces) | Q(id__in=self.failed_runs.values("job")))
        )
        summed = [
            (_("Writes"), self.series("writes"), False),
            (_("Recalls"), self.series("recalls"), False),
            (_("Empty recalls"), self.series("empty"), True),
            (_("Failed jobs"), [(day, failures[day]) for day in self.days], True),
        ]
        trends = [
            Trend(label, days, sum(count for _day, count in days), warns) for label, days, warns in summed
        ]
        return [*trends, Trend(_("Review backlog"), self.backlog(), self.reviews.total(), is_warning=True)]

    def backlog(self) -> Series:
        """Worked backwards from today's, by what each day queued and decided."""
        reviews = Review.objects.filter(space__in=self.spaces, created_at__gte=self.since)
        queued = per_day(reviews.exclude(**Review.ABSENT))
        undoing = [decided - queued[day] for day, decided in reversed(self.series("decided"))]
        sizes = list(accumulate(undoing[:-1], initial=self.reviews.total()))
        return [(day, max(size, 0)) for day, size in zip(self.days, reversed(sizes), strict=True)]
