"""An import is one event, written a chunk at a time. A bad row is reported and the rest go in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from facts.actions.writing import write
from facts.drafts import Draft
from graphs.actions.writing import declare, require_index, write_triples
from graphs.drafts import Declaration, Triple
from spaces.access import WRITERS, Grant
from spaces.errors import Conflict, Forbidden, Invalid
from spaces.models import Event
from spaces.values import parse


@dataclass
class Imported:
    event: int
    outcomes: dict[str, int]
    rejected: list[dict[str, Any]]


def import_event(grant: Grant, event_id: int | None, name: str) -> Event:
    """The event that an earlier chunk began, or a new one."""
    grant.require(WRITERS)
    if event_id is None:
        return Event(space=grant.space, actor=grant.actor, verb="import", detail={"file": name})
    event = grant.space.events.filter(pk=event_id, verb="import", actor=grant.actor, undone=False).first()
    if event is None:
        raise Conflict(_("Event %d is not an import of yours that can be continued.") % event_id)
    return event


def read_row(grant: Grant, row: Any) -> Draft | Declaration:
    """A row's fields say whether it is a fact, a triple or an entity."""
    fields = row.keys() if isinstance(row, dict) else set()
    item: Draft | Declaration
    if "entity" in fields:
        item = parse(Declaration, row)
    else:
        item = parse(Triple, row) if fields & {"subject", "relationship", "object"} else parse(Draft, row)
    if type(item) is not Draft:
        require_index(grant)
    grant.write_scope(item.scope)
    return item


def import_rows(
    grant: Grant, rows: Iterable[tuple[int, Any]], event_id: int | None = None, name: str = ""
) -> Imported:
    event = import_event(grant, event_id, name)
    before = Counter(event.detail.get("outcomes"))
    items, rejected = [], []
    for line, row in rows:
        try:
            items.append(read_row(grant, row))
        except (Invalid, Forbidden) as error:
            rejected.append({"line": line, "cause": str(error)})
    event.detail["rejected"] = event.detail.get("rejected", 0) + len(rejected)
    write_items(grant, items, event)
    return Imported(event.pk, Counter(event.detail.get("outcomes")) - before, rejected)


def write_items(grant: Grant, items: Sequence[Draft | Declaration], event: Event) -> None:
    """Entities go first, so that triples are worded with their names."""
    if entities := [item for item in items if isinstance(item, Declaration)]:
        declare(grant, entities, event)
    if drafts := [item for item in items if isinstance(item, Draft)]:
        writer = write_triples if any(isinstance(draft, Triple) for draft in drafts) else write
        writer(grant, drafts, event, once=True)
    if not items:
        event.save()
