"""Refusals that a user can act on. Pages, the API and jobs show their message as it stands."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.utils.translation import gettext_lazy as _

# Pydantic's own messages are in English only. These take the values of an error's `ctx`.
CAUSES = {
    "missing": _("is required"),
    "extra_forbidden": _("is not a known field"),
    "string_type": _("must be text"),
    "string_too_long": _("must have at most %(max_length)s characters"),
    "string_too_short": _("must have at least %(min_length)s characters"),
    "too_long": _("must have at most %(max_length)s items"),
    "too_short": _("must have at least %(min_length)s items"),
    "greater_than": _("must be greater than %(gt)s"),
    "greater_than_equal": _("must be at least %(ge)s"),
    "less_than": _("must be less than %(lt)s"),
    "less_than_equal": _("must be at most %(le)s"),
    **dict.fromkeys(["enum", "literal_error"], _("must be one of %(expected)s")),
    **dict.fromkeys(["int_parsing", "int_type", "int_from_float"], _("must be a whole number")),
    **dict.fromkeys(["float_parsing", "float_type", "finite_number"], _("must be a number")),
    **dict.fromkeys(["bool_parsing", "bool_type"], _("must be true or false")),
    **dict.fromkeys(["dict_type", "model_type", "model_attributes_type"], _("must be a JSON object")),
    "list_type": _("must be a list"),
    "json_invalid": _("is not valid JSON: %(error)s"),
    **dict.fromkeys(
        ["datetime_parsing", "datetime_type", "datetime_from_date_parsing"],
        _("must be a time such as 2026-03-07T09:30"),
    ),
}
FIELD = re.compile(r"^([a-z_]+)(?:\.[\w.\[\]]+)?: ")
# What the console calls the fields that a refusal may name.
LABELS = {
    "content": _("Content"),
    "summary": _("Title"),
    "scope": _("Scope"),
    "kind": _("Kind"),
    "importance": _("Importance"),
    "metadata": _("Metadata"),
    "observed_at": _("Observed"),
    "expires_at": _("Expires"),
    "name": _("Name"),
    "phone": _("Phone number"),
    "phones": _("Phone numbers"),
    "customer": _("Customer id"),
    "messages": _("Conversation"),
    "query": _("Query"),
    "preset": _("Preset"),
    "ids": _("Facts"),
}


def cause_of(error: Mapping[str, Any]) -> str:
    if error["type"] in CAUSES:
        return str(CAUSES[error["type"]]) % error.get("ctx", {})
    return error["msg"].removeprefix("Value error, ")


def for_people(message: str) -> str:
    """With the field's label in place of its name in the API."""
    return FIELD.sub(lambda named: f"{LABELS[named[1]]}: " if named[1] in LABELS else named[0], message)


class Refused(Exception):
    status = 400


class Forbidden(Refused):
    status = 403


class NotFound(Refused):
    status = 404


class Conflict(Refused):
    status = 409


class Invalid(Refused):
    status = 422

    @classmethod
    def from_django(cls, error: ValidationError) -> "Invalid":
        causes = (
            message if field == NON_FIELD_ERRORS else f"{field}: {message}"
            for field, messages in error.update_error_dict({}).items()
            for message in ValidationError(messages).messages
        )
        return cls(" ".join(causes))

    @classmethod
    def from_pydantic(cls, errors: Iterable[Mapping[str, Any]]) -> "Invalid":
        causes = []
        for error in list(errors)[:5]:
            place = ".".join(str(part) for part in error["loc"])
            cause = cause_of(error)
            causes.append(f"{place}: {cause}" if place else cause)
        return cls("; ".join(causes))


class Unavailable(Refused):
    status = 503


class Postponed(Unavailable):
    """An outside service said when to come back. A job waits in the queue until then."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds
