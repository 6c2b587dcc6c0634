"""Imports an archive as one event, a chunk at a time. A bad line is reported and the rest go in."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import IO, Any

from django.utils.translation import gettext as _

from graphs.actions.writing import require_index
from memory_admin.files.exporting import framing, records
from memory_admin.files.exporting.restoring import facts, graph, links
from memory_admin.files.exporting.restoring.base import Restoration
from memory_admin.files.importing.erased import write_unless_erased
from spaces.access import CURATORS, Grant
from spaces.errors import Conflict, Invalid
from spaces.journal import extend
from spaces.models import Event

# In the order that they run: each may name what those before it restore.
RESTORERS: dict[type[records.Record], Callable[[Restoration, Any], None]] = {
    records.EntityRecord: graph.restore_entities,
    records.MergeRecord: graph.restore_merges,
    records.FactRecord: facts.restore_facts,
    records.HistoryRecord: facts.restore_histories,
    records.SuccessionRecord: links.restore_successions,
    records.ReviewRecord: links.restore_reviews,
}
REJECTIONS_KEPT = 100


def load(grant: Grant, file: IO[bytes]) -> Event:
    """The event's detail has `outcomes`, the number `rejected`, and the first of those as `rejections`."""
    event = import_event(grant, None)
    try:
        for chunk in framing.chunks(file):
            load_chunk(grant, event, chunk)
    except framing.BadArchive as error:
        raise Invalid(str(error)) from None
    return event


def import_event(grant: Grant, event_id: int | None) -> Event:
    """The event that an earlier chunk began, or a new one."""
    grant.require(CURATORS)
    if event_id is None:
        detail = {"file": "archive", "outcomes": {}, "rejected": 0, "rejections": []}
        return Event(space=grant.space, actor=grant.actor, verb="import", detail=detail)
    own = grant.space.events.filter(verb="import", actor=grant.actor, detail__has_key="rejections")
    if event := own.filter(pk=event_id, undone=False).first():
        return event
    raise Conflict(_("Event %d is not an import of yours that can be continued.") % event_id)


def load_chunk(grant: Grant, event: Event, chunk: framing.Chunk) -> list[dict[str, Any]]:
    """Returns the lines that were rejected, each with its cause."""
    grant.require(CURATORS)
    work = Restoration(grant.space, event, dict(chunk.unreadable))
    by_shape: dict[type[records.Record], dict[int, records.Record]] = defaultdict(dict)
    for number, text in chunk.lines.items():
        with work.line(number):
            record = admit(grant, records.read(text))
            by_shape[type(record)][number] = record
    for shape, restore in RESTORERS.items():
        if shape in by_shape:
            work.rejected |= write_unless_erased(event, by_shape[shape], partial(restore, work))
    rejections = [{"line": number, "cause": cause} for number, cause in sorted(work.rejected.items())]
    with extend(event):
        event.detail["rejected"] += len(rejections)
        event.detail["rejections"] = [*event.detail["rejections"], *rejections][:REJECTIONS_KEPT]
    return rejections


def admit(grant: Grant, record: records.Record) -> records.Record:
    if isinstance(record, records.EntityRecord) or getattr(record, "relationship", None):
        require_index(grant)
    return record
