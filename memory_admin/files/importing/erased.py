"""An import that began before an erasure must not bring back what was erased."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from graphs import names
from spaces.locks import changing
from spaces.models import Event
from spaces.queries.erasures import Erased, erased_during

T = TypeVar("T")


def write_unless_erased(
    event: Event, items: dict[int, T], write: Callable[[dict[int, T]], object]
) -> dict[int, str]:
    """Write the items, by line, and return the cause for each that was left out.

    The write may have waited for an erasure, so the record is read again once its locks are held.
    """
    while True:
        erased = erased_during(event)
        kept = {line: item for line, item in items.items() if not is_erased(item, erased)}
        before = (event.pk, event.undoable, deepcopy(event.detail))
        with changing():
            if kept:
                write(kept)
            erased = erased_during(event)
            if not any(is_erased(item, erased) for item in kept.values()):
                cause = _("Its owner was erased while this import was running.")
                return dict.fromkeys(items.keys() - kept.keys(), cause)
            transaction.set_rollback(True)
        event.pk, event.undoable, event.detail = before


def is_erased(item: Any, erased: Erased) -> bool:
    """A fact, triple, entity or archive record: by its scope, or by naming the entity `customer:ID`."""
    if not erased:
        return False
    ends = (getattr(item, name, None) for name in ("entity", "subject", "object"))
    named = (names.split(getattr(end, "entity", end)) for end in ends if end)
    return erased.cover(item.scope) or any(
        erased.cover({"customer": key}) for type_, key in named if type_ == "customer"
    )
