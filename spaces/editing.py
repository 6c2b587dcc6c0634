"""A form that saves only what its reader edited, so that it never reverts someone else's change."""

import json
import zlib
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.postgres.forms import SimpleArrayField
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

SHOWN = "shown"


class ShownInput(forms.TextInput):
    """Hidden, but not of that type, since a browser restores only other inputs after Back."""

    is_hidden = True

    def __init__(self) -> None:
        super().__init__({"hidden": True, "data-shown": True})


def checksum(value: Any) -> int:
    if isinstance(value, list | tuple):
        value = sorted(map(str, value))
    text = "" if value is None or value is False else str(value)
    return zlib.crc32(text.replace("\r\n", "\n").strip().encode(errors="replace"))


class EditForm(forms.BaseForm):
    """The page carries a checksum of each value that it showed. A field that still has that value takes today's."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields[SHOWN] = forms.CharField(required=False, widget=ShownInput, initial=self.checksums)

    def stored(self) -> dict[str, Any]:
        return {
            name: field.prepare_value(self[name].initial)
            for name, field in self.fields.items()
            if name != SHOWN
        }

    def checksums(self) -> str:
        return json.dumps({name: checksum(value) for name, value in self.stored().items()})

    def full_clean(self) -> None:
        clashes = self.take_current_values() if self.is_bound else {}
        super().full_clean()
        if self.is_bound:
            self.cleaned_data.pop(SHOWN, None)
        for name, value in clashes.items():
            if said := worded(value):
                self.add_error(
                    name, _("Someone else has changed this to “%s”. Save again to keep yours.") % said
                )
            else:
                self.add_error(name, _("Someone else has cleared this. Save again to keep yours."))

    def take_current_values(self) -> dict[str, Any]:
        """Returns the stored value of each field that both the reader and someone else have changed."""
        shown, clashes = {}, {}
        with suppress(ValueError, TypeError):
            shown = dict(json.loads(self[SHOWN].data or "{}"))
        data = self.data.copy()  # type: ignore[attr-defined]
        for name, value in self.stored().items():
            typed, key = checksum(self[name].data), self.add_prefix(name)
            if typed == shown.get(name):
                set_value(data, key, value)
            elif (
                name in shown
                and checksum(value) not in (shown[name], typed)
                and not self.fields[name].disabled
            ):
                clashes[name] = value
        data[self.add_prefix(SHOWN)] = self.checksums()
        self.data = data
        return clashes


def set_value(data: QueryDict, key: str, value: Any) -> None:
    values = value if isinstance(value, list | tuple) else [] if value is None or value is False else [value]
    data.setlist(key, [str(each) for each in values])


def worded(value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value or "")


class ListField(SimpleArrayField):
    """Several short texts in one field. Blank ones, as after a last comma, are left out."""

    default_error_messages = {"item_invalid": gettext_lazy("Entry %(nth)s:")}

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            value = [each.strip() for each in value.split(self.delimiter) if each.strip()]
        return super().to_python(value)
