"""Undo puts back the recorded fields, whatever the model, and is itself an event that can be undone."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from django.apps import apps
from django.db import IntegrityError
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from spaces.access import ADMINS, require
from spaces.errors import Conflict, NotFound
from spaces.journal import CHUNK, Journal, extend
from spaces.locks import lock_scopes_of
from spaces.models import Actor, Change, Event, Tracked
from spaces.queries.events import get_event


def take_back(actor: Actor, event_id: int, stays: Callable[[Tracked], bool] | None = None) -> Event:
    """`facts.actions.undoing.undo` adds the checks that facts need. A row that `stays` is left as it is."""
    event = get_event(actor, event_id)
    tables = event.changes.filter(scope=None).values_list("table", flat=True).distinct()
    if any(apps.get_model(table).IS_SETTING for table in tables):
        require(actor, ADMINS)
    try:
        return reverse(actor, event, stays)
    except IntegrityError:
        raise Conflict(_("Something newer has taken the place of what event %s removed.") % event) from None


def reverse(actor: Actor, event: Event, stays: Callable[[Tracked], bool] | None) -> Event:
    detail = {"event": event.pk, "verb": event.verb}
    with extend(Event(space=event.space, actor=actor, verb="undo", detail=detail)) as journal:
        links = chain(event)
        event = lock_for_undo(event, links)
        lock_scopes_of(event.changes.all())
        if not stays and (blocker := next(built_upon(event), None)):
            raise clobbers(blocker)
        journal.event.undoes, journal.event.scope_id = event, event.scope_id
        for changes in newest_first(event):
            restore(journal, changes, stays)
            journal.flush()
        Event.objects.filter(pk__in=links).update(undone=~F("undone"))
    return journal.event


def chain(event: Event) -> list[int]:
    """Undoing an undo puts the event before it back in effect, and so on down the chain."""
    links, earlier = [event.pk], event.undoes_id
    while earlier:
        links.append(earlier)
        earlier = Event.objects.filter(pk=earlier).values_list("undoes_id", flat=True).first()
    return links


def lock_for_undo(event: Event, links: list[int]) -> Event:
    """The whole chain comes before any scope, as someone may be undoing another of its links."""
    locked = Event.objects.select_for_update(no_key=True).order_by("id").in_bulk(links).get(event.pk)
    if locked is None:
        raise NotFound(_("There is no event %d.") % event.pk)
    if locked.undone:
        raise Conflict(_("Event %s has already been undone.") % locked)
    if not locked.changes.exists():
        raise Conflict(_("Event %s changed nothing that can be brought back.") % locked)
    return locked


def built_upon(event: Event) -> Iterator[Change]:
    """For each row of the event that a later one changed in the same fields, that later change."""
    later = Change.objects.filter(
        table=OuterRef("table"),
        row=OuterRef("row"),
        id__gt=OuterRef("id"),
        event__undone=False,
        event__undoes=None,
    ).exclude(event=event)
    for change in event.changes.filter(Exists(later)).iterator(CHUNK):
        same_fields = other_changes(change).filter(
            id__gt=change.pk, event__undone=False, event__undoes=None, after__has_any_keys=list(change.after)
        )
        if blocker := same_fields.first():
            yield blocker


def other_changes(change: Change) -> QuerySet[Change]:
    return (
        Change.objects.filter(table=change.table, row=change.row)
        .exclude(event_id=change.event_id)
        .order_by("-id")
    )


def clobbers(later: Change | None) -> Conflict:
    if later is None:
        return Conflict(_("This has been changed since, so it cannot be undone."))
    return Conflict(_("Event %s changed the same thing later. Undo that one first.") % later.event)


def newest_first(event: Event) -> Iterator[list[Change]]:
    changes = event.changes.order_by("-id")
    chunk = list(changes[:CHUNK])
    while chunk:
        yield chunk
        chunk = list(changes.filter(id__lt=chunk[-1].pk)[:CHUNK])


def restore(journal: Journal, changes: list[Change], stays: Callable[[Tracked], bool] | None) -> None:
    rows = load_rows(changes)
    for change in changes:
        row = rows[change.table][change.row]
        if stays and stays(row):
            continue
        if any(getattr(row, name) != value for name, value in typed(row, change.after).items()):
            raise clobbers(other_changes(change).first())
        journal.change(row, **typed(row, change.before))


def typed(row: Tracked, values: dict[str, Any]) -> dict[str, Any]:
    fields = {field.attname: field for field in row._meta.concrete_fields}
    return {name: fields[name].to_python(value) for name, value in values.items()}


def load_rows(changes: list[Change]) -> dict[str, dict[int, Tracked]]:
    ids = defaultdict(list)
    for change in changes:
        ids[change.table].append(change.row)
    return {
        table: apps.get_model(table)._base_manager.select_for_update(no_key=True).in_bulk(rows)
        for table, rows in ids.items()
    }
