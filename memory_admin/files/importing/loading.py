"""An import is one event, written a chunk at a time. A bad row is reported and the rest go in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from facts.actions.writing import write
from facts.inputs import FactInput, RetiredInput
from graphs.actions.writing import declare, require_index, write_triples
from graphs.inputs import Declaration, Triple
from memory_admin.files.importing.erased import write_unless_erased
from runs.queries.runs import in_runs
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


def read_row(grant: Grant, row: Any) -> FactInput | Declaration:
    """A row's fields say whether it is a fact, a triple or an entity."""
    fields = row.keys() if isinstance(row, dict) else set()
    item: FactInput | Declaration
    if "entity" in fields:
        item = parse(Declaration, row)
    elif fields & {"subject", "relationship", "object"}:
        item = parse(Triple, row)
    else:
        item = parse(RetiredInput if "replaced_by" in fields else FactInput, row)
    if isinstance(item, Declaration | Triple):
        require_index(grant)
    if isinstance(item, FactInput):
        in_its_run, (item,) = in_runs(grant, [item])
        if in_its_run.dry_run:
            raise Invalid(_("run: this is a draft run, which changes nothing."))
    return item.model_copy(update={"scope": grant.write_scope(item.scope)})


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
    grant: Grant, items: Sequence[tuple[int, FactInput | Declaration]], event: Event
) -> list[tuple[int, str]]:
    """Entities go first, so that triples are worded with their names. Returns the lines left out, and why."""
    entities = {number: item for number, (_line, item) in enumerate(items) if isinstance(item, Declaration)}
    facts = {number: item for number, (_line, item) in enumerate(items) if isinstance(item, FactInput)}
    writer = write_triples if any(isinstance(fact, Triple) for fact in facts.values()) else write
    causes = write_unless_erased(event, entities, lambda kept: declare(grant, list(kept.values()), event))
    causes |= write_unless_erased(event, facts, lambda kept: writer(grant, list(kept.values()), event, True))
    if causes or not items:
        event.detail["rejected"] = event.detail.get("rejected", 0) + len(causes)
        event.save()
    return [(items[number][0], cause) for number, cause in causes.items()]
