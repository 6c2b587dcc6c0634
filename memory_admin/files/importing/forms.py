from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from memory_admin.files.importing.columns import CUSTOMER, METADATA, REPLACED_BY, SHARED, SKIP, is_target
from memory_admin.files.importing.matching import Column
from memory_admin.files.importing.rows import Options
from spaces.limits import REQUEST_BYTES

COLUMN_PREFIX = "column:"
TARGETS = {
    "": _("Choose…"),
    "content": _("Content"),
    CUSTOMER: _("Customer"),
    "scope.agent": _("Agent"),
    "scope": _("Scope"),
    SHARED: _("Shared on purpose"),
    "summary": _("Summary"),
    "kind": _("Kind"),
    "importance": _("Importance"),
    "observed_at": _("Observed at"),
    "expires_at": _("Expires at"),
    "ttl_seconds": _("Lifetime in seconds"),
    "key": _("Key"),
    "run": _("Run"),
    "quote": _("Quote"),
    "state": _("State"),
    "sensitive": _("Sensitive"),
    "matter": _("Issue or promise"),
    "due_on": _("Due on"),
    "ends_on": _("Ends on"),
    REPLACED_BY: _("Replaced by"),
    "subject": _("Subject"),
    "relationship": _("Relationship"),
    "object": _("Object"),
    "entity": _("Entity"),
    "name": _("Entity's name"),
    "aliases": _("Entity's aliases"),
    "attributes": _("Entity's attributes"),
    METADATA: _("Keep in metadata"),
    SKIP: _("Leave out"),
}


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "CSV, Excel, JSON or JSON Lines, a mem0 dump, the MCP memory server's file, "
            "Markdown or a zip of notes, or an export from Memory Admin."
        ),
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=[
            ("", _("Detect")),
            ("utf-8", "UTF-8"),
            ("utf-16", "UTF-16"),
            ("cp949", _("Korean (CP949)")),
            ("cp1252", _("Western (Windows-1252)")),
            ("cp932", _("Japanese (Shift JIS)")),
            ("gb18030", _("Chinese (GB 18030)")),
        ],
    )
    dates = forms.ChoiceField(
        label=_("Order of dates"),
        required=False,
        choices=[
            ("", _("Do not guess")),
            ("dmy", _("Day, month, year")),
            ("mdy", _("Month, day, year")),
            ("ymd", _("Year, month, day")),
        ],
    )
    sheet = forms.CharField(label=_("Sheet"), required=False)
    allow_shared = forms.BooleanField(
        label=_("Allow shared rows, where the owner is missing"), required=False
    )

    megabytes = REQUEST_BYTES >> 20

    def options(self) -> Options:
        columns = {
            name.removeprefix(COLUMN_PREFIX): target
            for name, target in self.data.items()
            if name.startswith(COLUMN_PREFIX) and is_target(target)
        }
        given = {name: value for name, value in self.cleaned_data.items() if name != "file"}
        return Options(columns, **given)


def selects(columns: Iterable[Column]) -> list[tuple[Column, str]]:
    """Each column with its menu. Any column may also become a scope key of its own name."""
    return [(column, _select(column, number)) for number, column in enumerate(columns)]


def _select(column: Column, number: int) -> str:
    keyed = column.target if column.target and column.target not in TARGETS else f"scope.{column.name}"
    is_offered = keyed not in TARGETS and ("." not in column.name or keyed == column.target)
    choices: dict[str, Any] = {keyed: keyed} if is_offered else {}
    # After a new preview, htmx gives the focus back to the element with the same id.
    attributes = {
        "id": f"column-{number}",
        "aria-label": column.name,
        "aria-invalid": "false" if column.target else "true",
    }
    if column.is_extra:
        # Not sent back as a choice, so it is judged again if the owner's column changes.
        choices |= {"": _("Metadata (default)")}
    menu = forms.Select(attributes, list((TARGETS | choices).items()))
    return menu.render(COLUMN_PREFIX + column.name, "" if column.is_extra else column.target or "")
