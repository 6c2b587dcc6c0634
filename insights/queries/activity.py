"""What happened on each day: the worker's tallies, and the little that has been logged since."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Count, Expression, IntegerField, Q, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, TruncDate
from django.utils import timezone

from facts.queries.endpoints import USAGE, usage_by_day
from insights.models import Digest, Tally
from runs.models import Run
from spaces.days import midnight
from spaces.models import Event, Space
from spaces.models.events import EMPTY_RECALL

MOST_DAYS = 90
UNTALLIED_READ = 5_000
OUTCOMES = ("created", "folded", "superseded", "suppressed")


def written(path: str) -> Sum:
    return Sum(Cast(KT(path), IntegerField()), filter=Q(verb__in=["write", "import"]), default=0)


EVENT_MEASURES = {
    "events": Count("*"),
    "writes": written("detail__count"),
    **{outcome: written(f"detail__outcomes__{outcome}") for outcome in OUTCOMES},
    "recalls": Count("id", filter=Q(verb="recall")),
    "empty_recalls": Count("id", filter=EMPTY_RECALL),
    "useful": Count("id", filter=Q(verb="useful", undone=False)),
    "wrong": Count("id", filter=Q(verb="wrong", undone=False)),
    "decided": Count("id", filter=Q(verb__in=["decide", "judge"], undone=False)),
}
TALLIED = (*EVENT_MEASURES, "calls", "briefed")
MEASURES = (*TALLIED, *(f"model_{name}" for name in USAGE))
# An import's event keeps growing for as long as it runs, so it is read afresh and never tallied.
IMPORTS = Q(verb="import")


def measure_events(events: QuerySet[Event], period: Expression) -> list[dict[str, Any]]:
    return list(events.values("space_id", period=period).annotate(**EVENT_MEASURES))


def calls_of(space: Space) -> QuerySet[Run]:
    return space.runs.filter(is_conversation=True, draft=False)


def measure_calls(space: Space, calls: QuerySet[Run], period: Expression) -> list[dict[str, Any]]:
    briefed = Q(conversation__briefing__contains={"items": [{"space": space.slug}]})
    rows = calls.values(period=period).annotate(calls=Count("*"), briefed=Count("id", filter=briefed))
    return [{**row, "space_id": space.pk} for row in rows]


def bounded(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.model.objects.filter(id__in=rows.values("id")[:UNTALLIED_READ])


class Activity:
    """The last days of some spaces, in the reader's time zone. It takes the same queries for any number of spaces."""

    def __init__(self, spaces: Sequence[Space], days: int) -> None:
        self.days = [timezone.localdate() - timedelta(days=back) for back in reversed(range(days))]
        self.since = midnight(self.days[0])
        self.tallied = dict(Digest.objects.filter(space__in=spaces).values_list("space", "tallied_until"))
        self.counts: dict[tuple[str, int | None], Counter[date]] = defaultdict(Counter)

        tallies = Tally.objects.filter(space__in=spaces, start__gte=self.since)
        sums = {name: Sum(name) for name in TALLIED}
        self.add(list(tallies.values("space_id", period=TruncDate("start")).annotate(**sums)))
        imports = Event.objects.filter(IMPORTS, space__in=spaces, created_at__gte=self.since)
        self.add(measure_events(imports, TruncDate("created_at")))

        untallied = Q(pk__in=[])
        for space in spaces:
            untallied |= Q(space=space, created_at__gte=self.untallied_from(space))
        recent = measure_events(bounded(Event.objects.filter(untallied, ~IMPORTS)), TruncDate("created_at"))
        self.add(recent)
        self.is_complete = sum(row["events"] for row in recent) < UNTALLIED_READ

    @classmethod
    def with_calls(cls, space: Space, days: int) -> "Activity":
        activity = cls([space], days)
        calls = calls_of(space).filter(started_at__gte=activity.untallied_from(space))
        activity.add(measure_calls(space, bounded(calls), TruncDate("started_at")))
        activity.add([row | {"space_id": space.pk} for row in usage_by_day(space, activity.since)])
        return activity

    def untallied_from(self, space: Space) -> datetime:
        return max(self.since, self.tallied.get(space.pk) or self.since)

    def add(self, rows: list[dict[str, Any]]) -> None:
        for row in rows:
            for name in row.keys() & MEASURES if row["period"] <= self.days[-1] else ():
                for space in (row["space_id"], None):
                    self.counts[name, space][row["period"]] += row[name]

    def of(self, measure: str, space: Space | None = None) -> Counter[date]:
        """In one of the spaces, or in all."""
        return self.counts[measure, space.pk if space else None]

    def series(self, measure: str, space: Space | None = None) -> list[tuple[date, int]]:
        return [(day, self.of(measure, space)[day]) for day in self.days]
