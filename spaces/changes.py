"""An event's changes, worded for people."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.apps import apps
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

# The fields that say something to a reader, beside those of settings. The rest are in the event's JSON.
FIELDS = {
    "content": gettext_lazy("Content"),
    "status": gettext_lazy("State"),
    "kind": gettext_lazy("Kind"),
    "importance": gettext_lazy("Importance"),
    "expires_at": gettext_lazy("Expires"),
    "times_written": gettext_lazy("Times written"),
    "name": gettext_lazy("Name"),
    "phones": gettext_lazy("Phone numbers"),
    "value": gettext_lazy("Value"),
    "node": gettext_lazy("Entity"),
    "excluded": gettext_lazy("Excluded"),
}
STATES = {
    "undone": gettext_lazy("Not there"),
    "live": gettext_lazy("Live"),
    "held": gettext_lazy("Held"),
    "excluded": gettext_lazy("Excluded"),
    "superseded": gettext_lazy("Superseded"),
    "consolidated": gettext_lazy("Consolidated"),
}
SHOWN = 8


@dataclass
class Difference:
    field: Any
    before: str
    after: str


def before_and_after(changes: list[dict[str, Any]]) -> list[tuple[str, list[Difference]]]:
    """Each changed row's label, with what changed in it."""
    rows = [(change["label"], differences(change)) for change in changes if change["table"] != "facts.review"]
    return [row for row in rows if row[1]][:SHOWN]


def differences(change: dict[str, Any]) -> list[Difference]:
    model = apps.get_model(change["table"])
    names = {each.attname: each.verbose_name for each in model._meta.fields} if model.IS_SETTING else FIELDS
    return [
        Difference(names[name], worded(name, before), worded(name, change["after"].get(name)))
        for name, before in change["before"].items()
        if name in names and before != change["after"].get(name)
    ]


def worded(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if name.endswith("_at") and value:
        with suppress(ValueError):
            return timezone.localtime(datetime.fromisoformat(value)).strftime("%Y-%m-%d %H:%M")
    if name == "status":
        return str(STATES.get(value, value))
    if value in (None, "", []):
        return "–"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
