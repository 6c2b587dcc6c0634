"""Refusals that a user can act on. Pages, the API and jobs show their message as it stands."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError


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
            cause = error["msg"].removeprefix("Value error, ")
            causes.append(f"{place}: {cause}" if place else cause)
        return cls("; ".join(causes))


class Unavailable(Refused):
    status = 503
