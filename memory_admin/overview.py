"""The home page's figures: each is one query, however many spaces there are."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import TruncDate
from django.utils.translation import gettext as _

from facts.models import Fact, Passage, Review
from insights.queries.activity import Activity
from insights.queries.counts import sizes
from runs.queries.runs import visible_runs
from spaces.access import visible_spaces
from spaces.models import Actor, Job, Space

DAYS = 14
SET_ASIDE_SHOWN = 5

Series = list[tuple[date, int]]


@dataclass
class Card:
    space: Space
    counts: dict[str, int]
    failed_jobs: int
    activity: Series


@dataclass
class Trend:
    label: str
    days: Series
    figure: int
    is_warning: bool = False


def per_day(rows: QuerySet[Any]) -> Counter[date]:
    return Counter(dict(rows.values_list(TruncDate("created_at")).annotate(count=Count("*"))))


class Overview:
    def __init__(self, actor: Actor) -> None:
        self.spaces = list(visible_spaces(actor).order_by("name"))
        self.activity, self.sizes = Activity(self.spaces, DAYS), sizes(self.spaces)
        self.days, self.since = self.activity.days, self.activity.since
        self.reviews = sum(counts.of.get("reviews", 0) for counts in self.sizes.values())
        self.failed_runs = visible_runs(actor).filter(job__status=Job.Status.FAILED)
        self.failed = Job.objects.filter(status=Job.Status.FAILED, created_at__gte=self.since)

    def forget_requests(self) -> list[tuple[Space, int]]:
        counts = self.per_space(Review.objects.filter(reason=Review.Reason.FORGET, status=Review.OPEN))
        return [(space, counts[space.pk]) for space in self.spaces if counts[space.pk]]

    def set_aside(self) -> QuerySet[Fact]:
        """Some of the facts that the embedding endpoint refuses."""
        refused = Passage.objects.filter(vector=None, refused_at__isnull=False, space__in=self.spaces)
        return (
            Fact.objects.live()
            .filter(wording__in=refused.values("wording"))
            .select_related("space")[:SET_ASIDE_SHOWN]
        )

    def per_space(self, rows: QuerySet[Any]) -> Counter[int]:
        return Counter(
            dict(rows.filter(space__in=self.spaces).values_list("space").annotate(count=Count("*")))
        )

    def cards(self) -> list[Card]:
        failed = self.per_space(self.failed)
        return [
            Card(space, self.sizes[space.pk].of, failed[space.pk], self.activity.series("events", space))
            for space in self.spaces
        ]

    def trends(self) -> list[Trend]:
        failures = per_day(
            self.failed.filter(Q(space__in=self.spaces) | Q(id__in=self.failed_runs.values("job")))
        )
        summed = [
            (_("Writes"), self.activity.series("writes"), False),
            (_("Recalls"), self.activity.series("recalls"), False),
            (_("Empty recalls"), self.activity.series("empty_recalls"), True),
            (_("Failed jobs"), [(day, failures[day]) for day in self.days], True),
        ]
        trends = [
            Trend(label, days, sum(count for _day, count in days), warns) for label, days, warns in summed
        ]
        return [*trends, Trend(_("Review backlog"), self.backlog(), self.reviews, is_warning=True)]

    def backlog(self) -> Series:
        """Worked backwards from today's, by what each day queued and decided."""
        reviews = Review.objects.filter(space__in=self.spaces, created_at__gte=self.since)
        queued = per_day(reviews.exclude(**Review.ABSENT))
        undoing = [decided - queued[day] for day, decided in reversed(self.activity.series("decided"))]
        sizes = list(accumulate(undoing[:-1], initial=self.reviews))
        return [(day, max(size, 0)) for day, size in zip(self.days, reversed(sizes), strict=True)]
