"""Plays the demo's steps through the ordinary actions, in order, and then moves what they wrote into the past."""

from bisect import bisect_right
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db.models import DateTimeField, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from customers.models import Customer
from facts.actions.usage import count_pending
from facts.models import Fact, Review, Write
from graphs.models import Entity
from runs.models import Run
from spaces.models import Actor, Change, Event, Space


class Timeline:
    def __init__(self) -> None:
        self.now = timezone.now()
        self.steps: list[tuple[datetime, Callable[[], object]]] = []
        self.starts: list[datetime] = []  # When each step really ran,
        self.shifts: list[timedelta] = []  # and how long before that it is set.

    def ago(self, days: float) -> datetime:
        return self.now - timedelta(days=days)

    def at(self, moment: datetime, action: Callable[..., object], *arguments: Any) -> None:
        self.steps.append((moment, partial(action, *arguments)))

    def play(self, author: Actor, spaces: list[Space], customers: list[str]) -> None:
        self.steps.sort(key=lambda step: step[0])
        # What was set up before the first step is as old as that step.
        self.starts, self.shifts = [self.now], [timezone.now() - self.steps[0][0]]
        for moment, step in self.steps:
            self.starts.append(timezone.now())
            self.shifts.append(self.starts[-1] - moment)
            step()
        count_pending()
        for rows in (
            Event.objects.filter(Q(space__in=spaces) | Q(actor=author)),
            Write.objects.filter(scope__space__in=spaces),
            Run.objects.filter(spaces__in=spaces),
            Customer.objects.filter(code__in=customers),
            *(model.objects.filter(space__in=spaces) for model in (Fact, Review, Entity)),
        ):
            self.backdate(rows)
        self.backdate_changes(Change.objects.filter(event__space__in=spaces))

    def backdate(self, rows: QuerySet[Any]) -> None:
        for field in rows.model._meta.concrete_fields:
            if isinstance(field, DateTimeField):
                shifted = (
                    f"{field.column} - (%s::interval[])[width_bucket({field.column}, %s::timestamptz[])]"
                )
                rows.filter(**{f"{field.name}__range": (self.now, timezone.now())}).update(
                    **{field.name: RawSQL(shifted, [self.shifts, self.starts])}
                )

    def backdate_changes(self, changes: QuerySet[Change]) -> None:
        """Undo compares a row with what the log says it became, so the log's copies move too."""
        times = ["written_at", "observed_at"]
        moved = list(changes.filter(after__has_any_keys=times))
        for values in (side for change in moved for side in (change.before, change.after)):
            for name in values.keys() & times:
                if (moment := datetime.fromisoformat(values[name])) >= self.now:
                    values[name] = str(moment - self.shifts[bisect_right(self.starts, moment) - 1])
        Change.objects.bulk_update(moved, ["before", "after"])
