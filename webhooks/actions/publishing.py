"""Gives committed changes their places in the feed.

Ids are drawn before commit, so a reader who followed the log's ids would pass over a slow transaction. Here only
what has already committed is numbered, by one transaction at a time.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from facts.models import Fact
from spaces.models import Change
from spaces.queries.events import changes_of
from webhooks.models import Delivery, Entry, Feed, Happening, Pending, Webhook

BATCH = 1_000
FACTS_AN_ENTRY = 500
KEPT = timedelta(days=30)
PRUNED_AT_ONCE = 20_000


@contextmanager
def locked_feed() -> Iterator[Feed]:
    with transaction.atomic():
        yield Feed.objects.select_for_update().get_or_create(pk=1)[0]


def position_at(moment: datetime) -> int:
    """Positions keep up with the clock, so they go on rising after a restore has put the feed's head back."""
    return int(moment.timestamp() * 1_000_000)


def publish() -> bool:
    """Moves a batch to the feed, and queues its deliveries. Returns whether more is waiting."""
    if not Pending.objects.exists():
        return False
    with locked_feed() as feed:
        batch = list(Pending.objects.order_by("id")[:BATCH])
        entries = list(entries_for(batch))
        feed.head = max(feed.head, position_at(timezone.now()))
        for entry in entries:
            entry.pk = feed.head = feed.head + 1
        feed.save()
        Entry.objects.bulk_create(entries, batch_size=BATCH)
        webhooks = list(Webhook.objects.all())
        wanted = (
            Delivery(webhook=hook, entry=entry) for entry in entries for hook in webhooks if hook.wants(entry)
        )
        Delivery.objects.bulk_create(wanted, batch_size=BATCH)
        Pending.objects.filter(id__in=[each.pk for each in batch]).delete()
    return len(batch) == BATCH


def entries_for(batch: list[Pending]) -> Iterator[Entry]:
    """An event that grows, as an import does, comes again with what it has gained."""
    events = {each.event for each in batch if each.event}
    earlier = Entry.objects.filter(event__in=events).values_list("event").annotate(Max("last_change"))
    announced: dict[int | None, int] = dict(earlier)
    changes = new_changes(events, announced)
    for each in batch:
        fields = {field.name: getattr(each, field.name) for field in Happening._meta.fields}
        gained = changes.pop(each.event, [])
        if each.event and each.event in announced and not gained:
            continue
        last = announced[each.event] = max((pk for pk, _table, _row in gained), default=0)
        facts = sorted({row for _pk, table, row in gained if table == Fact._meta.label_lower})
        for start in range(0, len(facts) or 1, FACTS_AN_ENTRY):
            yield Entry(**fields, facts=facts[start : start + FACTS_AN_ENTRY], last_change=last)


def new_changes(
    events: set[int], announced: dict[int | None, int]
) -> dict[int | None, list[tuple[int, str, int]]]:
    """Whoever extends an event holds its row, so its changes do commit in the order of their ids."""
    queries = [Change.objects.filter(event__in=events - announced.keys())]
    queries += [changes_of(event).filter(id__gt=last) for event, last in announced.items() if event]
    found = defaultdict[int | None, list[tuple[int, str, int]]](list)
    for changes in queries:
        for event, pk, table, row in changes.values_list("event", "id", "table", "row"):
            found[event].append((pk, table, row))
    return found


def announce_restore() -> None:
    Pending.objects.create(verb="backup_restored")


def prune() -> None:
    """Old entries go, and their deliveries with them."""
    old = Entry.objects.filter(id__lt=position_at(timezone.now() - KEPT))
    if last := old.order_by("id")[:PRUNED_AT_ONCE].aggregate(last=Max("id"))["last"]:
        with locked_feed() as feed:
            Entry.objects.filter(id__lte=last).only("id").delete()
            feed.pruned_to = max(feed.pruned_to, last)
            feed.save()
