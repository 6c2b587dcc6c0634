"""Counts a space's log and its facts ahead of the pages that show them."""

from datetime import UTC, datetime, timedelta

from django.db.models import DateTimeField, F, Func, Value
from django.utils import timezone

from insights.models import Digest, Tally
from insights.queries.activity import IMPORTS, MOST_DAYS, calls_of, measure_calls, measure_events
from insights.queries.counts import count_lists, count_sizes
from spaces.locks import changing

PERIOD = timedelta(minutes=30)
EPOCH = datetime(2000, 1, 1, tzinfo=UTC)
# An event is dated when its transaction begins, and shows only when that ends.
SETTLES_IN = timedelta(minutes=5)


def period_of(field: str) -> Func:
    return Func(Value(PERIOD), F(field), Value(EPOCH), function="date_bin", output_field=DateTimeField())


def tally(digest: Digest) -> None:
    space, until = digest.space, timezone.now()
    oldest = until - timedelta(days=MOST_DAYS + 1)
    since = max(oldest, (digest.tallied_until or oldest) - SETTLES_IN)
    since -= (since - EPOCH) % PERIOD
    events = space.events.filter(~IMPORTS, created_at__gte=since, created_at__lt=until)
    calls = calls_of(space).filter(started_at__gte=since, started_at__lt=until)
    periods: dict[datetime, dict[str, int]] = {}
    for row in measure_events(events, period_of("created_at")) + measure_calls(
        space, calls, period_of("started_at")
    ):
        periods.setdefault(row.pop("period"), {}).update(row)
    with changing():
        # The digest's row comes first, so that two jobs for one space take turns.
        Digest.objects.filter(pk=digest.pk).update(tallied_until=until)
        Tally.objects.filter(space=space).exclude(start__gte=oldest, start__lt=since).delete()
        Tally.objects.bulk_create(Tally(start=start, **counts) for start, counts in periods.items())


def count(digest: Digest) -> None:
    now, space = timezone.now(), digest.space
    counts = count_sizes([space])[space.pk] | count_lists(space)
    Digest.objects.filter(pk=digest.pk).update(counts=counts, counted_at=now)
