"""An import is one event, written a chunk at a time. A bad row is reported and the rest go in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from facts.actions.writing import scope_of, write
from facts.drafts import Draft
from graphs.actions.writing import declare, require_index, write_triples
from graphs.drafts import Declaration, Triple
from memory_admin.importing.erased import write_unless_erased
from spaces.access import WRITERS, Grant
from spaces.errors import Conflict, Forbidden, Invalid, NotFound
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
    scope = scope_of(grant, item) if isinstance(item, Draft) else grant.write_scope(item.scope)
    return item.model_copy(update={"scope": scope})


def import_rows(
    grant: Grant, rows: Iterable[tuple[int, Any]], event_id: int | None = None, name: str = ""
) -> Imported:
    event = import_event(grant, event_id, name)
    before = Counter(event.detail.get("outcomes"))
    items, causes = [], []
    for line, row in rows:
        try:
            items.append((line, read_row(grant, row)))
        except (Invalid, Forbidden, NotFound) as error:
            causes.append((line, str(error)))
    event.detail["rejected"] = event.detail.get("rejected", 0) + len(causes)
    causes += write_items(grant, items, event)
    rejected = [{"line": line, "cause": cause} for line, cause in sorted(causes)]
    return Imported(event.pk, Counter(event.detail.get("outcomes")) - before, rejected)


def write_items(
    grant: Grant, items: Sequence[tuple[int, Draft | Declaration]], event: Event
) -> list[tuple[int, str]]:
    """Entities go first, so that triples are worded with their names. Returns the lines left out, and why."""
    entities = {number: item for number, (_line, item) in enumerate(items) if isinstance(item, Declaration)}
    drafts = {number: item for number, (_line, item) in enumerate(items) if isinstance(item, Draft)}
    writer = write_triples if any(isinstance(draft, Triple) for draft in drafts.values()) else write
    causes = write_unless_erased(event, entities, lambda kept: declare(grant, list(kept.values()), event))
    causes |= write_unless_erased(event, drafts, lambda kept: writer(grant, list(kept.values()), event, True))
    if causes or not items:
        event.detail["rejected"] = event.detail.get("rejected", 0) + len(causes)
        event.save()
    return [(items[number][0], cause) for number, cause in causes.items()]
