"""An import is one event, written a chunk at a time. A bad row is reported and the rest go in."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from facts.actions.writing import admit, write
from facts.drafts import Draft
from spaces.access import WRITERS, Grant
from spaces.errors import Conflict, Forbidden, Invalid
from spaces.models import Event
from spaces.values import parse


@dataclass
class Imported:
    event: int
    outcomes: dict[str, int]
    rejected: list[dict[str, Any]] = field(default_factory=list)


def import_event(grant: Grant, event_id: int | None, name: str) -> Event:
    """The event that an earlier chunk began, or a new one."""
    grant.require(WRITERS)
    if event_id is None:
        return Event(space=grant.space, actor=grant.actor, verb="import", detail={"file": name})
    event = grant.space.events.filter(pk=event_id, verb="import", actor=grant.actor, undone=False).first()
    if event is None:
        raise Conflict(_("Event %d is not an import of yours that can be continued.") % event_id)
    return event


def import_rows(
    grant: Grant, rows: Iterable[tuple[int, Any]], event_id: int | None = None, name: str = ""
) -> Imported:
    event = import_event(grant, event_id, name)
    drafts, rejected = [], []
    for line, row in rows:
        try:
            drafts.append(admit(grant, parse(Draft, row)))
        except (Invalid, Forbidden) as error:
            rejected.append({"line": line, "cause": str(error)})
    event.detail["rejected"] = event.detail.get("rejected", 0) + len(rejected)
    results, event = write(grant, drafts, event, once=True)
    return Imported(event.pk, Counter(str(result.outcome) for result in results), rejected)
