"""Tracked rows are saved only through a journal, so a change and its log entry are one transaction."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from spaces import limits, sql
from spaces.access import Grant
from spaces.errors import Conflict
from spaces.locks import changing
from spaces.models import Actor, Change, Event, Space, Tracked

CHUNK = 2_000
T = TypeVar("T", bound=Tracked)


def snapshot(row: Model, fields: Iterable[str]) -> dict[str, Any]:
    """Field values as JSON. `str` keeps the microseconds that Django's encoder drops."""
    return json.loads(json.dumps({name: getattr(row, name) for name in fields}, default=str))


def insert(rows: Iterable[Model]) -> None:
    by_model = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
    for alike in by_model.values():
        for start in range(0, len(alike), CHUNK):
            sql.insert(alike[start : start + CHUNK])


class Journal:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.added: dict[Tracked, None] = {}
        self.before: dict[Tracked, dict[str, Any]] = {}
        self.spare_ids: dict[type[Tracked], list[int]] = defaultdict(list)

    @property
    def space(self) -> Space:
        assert self.event.space, "Only an event in a space changes that space's rows."
        return self.event.space

    def reserve(self, count: int, *models: type[Tracked]) -> None:
        """Draw ids ahead of the insert, so that new rows can point at each other and be saved in bulk."""
        for model, ids in zip(models, sql.next_ids(count, models), strict=True):
            self.spare_ids[model] = sorted(ids, reverse=True)

    def add(self, row: T) -> T:
        if not self.spare_ids[type(row)]:
            self.reserve(1, type(row))
        row.pk = self.spare_ids[type(row)].pop()
        self.added[row] = None
        return row

    def change(self, row: Tracked, **values: Any) -> None:
        for name, value in values.items():
            if getattr(row, name) != value:
                if row not in self.added:
                    self.before[row] = snapshot(row, [name]) | self.before.get(row, {})
                setattr(row, name, value)

    def change_all(self, rows: QuerySet[T], **values: Any) -> int:
        """Change any number of rows in bounded memory."""
        count = 0
        for count, row in enumerate(rows.iterator(CHUNK), 1):
            self.change(row, **values)
            if count % CHUNK == 0:
                self.flush()
        return count

    def count(self, outcomes: Counter[str]) -> None:
        """Add to the event's tally of what became of the things written."""
        total = Counter(self.event.detail.get("outcomes")) + outcomes
        self.event.detail |= {"count": total.total(), "outcomes": dict(total)}

    def flush(self) -> None:
        self.event.undoable |= bool(self.added or self.before)
        if self.event.pk:
            self.event.save()
        else:
            sql.insert([self.event])
        changes = [self.entry(row, row.ABSENT, [*row.ABSENT, *row.GUARDED]) for row in self.added]
        changes += [self.entry(row, before, before) for row, before in self.before.items()]
        insert([*self.added, *changes])
        self.update_changed()
        self.added, self.before = {}, {}

    def entry(self, row: Tracked, before: dict[str, Any], fields: Iterable[str]) -> Change:
        return Change(
            event=self.event,
            scope_id=getattr(row, "scope_id", None),
            table=row._meta.label_lower,
            row=row.pk,
            label=row.label[: limits.SUMMARY_CHARACTERS],
            before=before,
            after=snapshot(row, fields),
        )

    def update_changed(self) -> None:
        alike = defaultdict(list)
        for row, before in self.before.items():
            alike[type(row), json.dumps(snapshot(row, before))].append(row)
        for (model, _values), rows in alike.items():
            values = {name: getattr(rows[0], name) for name in self.before[rows[0]]}
            model._base_manager.filter(pk__in=[row.pk for row in rows]).update(**values)


@contextmanager
def extend(event: Event) -> Iterator[Journal]:
    """One transaction's worth of an event. Long work, such as an import, adds several to the same one."""
    with changing():
        if event.pk and not Event.objects.select_for_update(no_key=True).filter(pk=event.pk, undone=False):
            raise Conflict(_("Event %s was undone or erased meanwhile.") % event)
        journal = Journal(event)
        yield journal
        journal.flush()


def record(grant: Grant, verb: str, **detail: Any) -> AbstractContextManager[Journal]:
    return extend(Event(space=grant.space, actor=grant.actor, verb=verb, detail=detail))


def note(actor: Actor | None, verb: str, **detail: Any) -> Event:
    """Log something outside any space that has no undo, such as a revoked key."""
    return Event.objects.create(actor=actor, verb=verb, detail=detail)
