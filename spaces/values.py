"""Checked types for what callers send. Postgres stores whatever passes them."""

import json
import math
import re
import unicodedata
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, TypeVar

from django.utils.translation import gettext as _
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from spaces import limits
from spaces.errors import Invalid

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
M = TypeVar("M", bound=BaseModel)


def clean_text(text: str) -> str:
    if found := UNSTORABLE.search(text):
        raise ValueError(_("contains U+%04X, which is not text") % ord(found[0]))
    return unicodedata.normalize("NFC", text)


def not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError(_("must not be blank"))
    return text


def no_slash(text: str) -> str:
    if "/" in text:
        raise ValueError(_("must not contain a slash"))
    return text


def clean_json(value: Any, depth: int = 0) -> Any:
    if isinstance(value, dict | list) and depth >= limits.METADATA_DEPTH:
        raise ValueError(_("is nested deeper than %d levels") % limits.METADATA_DEPTH)
    if isinstance(value, dict):
        return {clean_text(key): clean_json(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [clean_json(item, depth + 1) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(_("holds a number that JSON cannot store"))
    return clean_text(value) if isinstance(value, str) else value


def clean_metadata(metadata: dict[str, Any]) -> dict[str, Any]:
    metadata = clean_json(metadata)
    if len(json.dumps(metadata, ensure_ascii=False).encode()) > limits.METADATA_BYTES:
        raise ValueError(_("is larger than %d bytes") % limits.METADATA_BYTES)
    return metadata


def clean_moment(moment: datetime) -> datetime:
    """A time with no zone is in the workspace's. It comes back in UTC, as an import spells any other moment."""
    from spaces.models import Workspace  # noqa: PLC0415 (the models import this module)

    if not 1900 <= moment.year <= 2999:
        raise ValueError(_("must be between the years 1900 and 2999"))
    if (offset := moment.utcoffset()) is not None:
        if abs(offset) >= timedelta(hours=16):  # Postgres takes none so large.
            raise ValueError(_("must have an offset of less than 16 hours"))
        return moment
    return clean_moment(moment.replace(tzinfo=Workspace.current().zone).astimezone(UTC))


Storable = AfterValidator(clean_text)
NotBlank = AfterValidator(not_blank)
Line = Annotated[str, StringConstraints(max_length=limits.SUMMARY_CHARACTERS), Storable]
Query = Annotated[str, StringConstraints(max_length=limits.QUERY_CHARACTERS), Storable]
Content = Annotated[str, StringConstraints(max_length=limits.CONTENT_CHARACTERS), Storable, NotBlank]
Identifier = Annotated[
    str, StringConstraints(max_length=limits.ID_CHARACTERS), Storable, NotBlank, AfterValidator(no_slash)
]
Labels = Annotated[dict[Identifier, Identifier], Field(max_length=limits.SCOPE_KEYS)]
Metadata = Annotated[dict[str, Any], AfterValidator(clean_metadata)]
Moment = Annotated[datetime, AfterValidator(clean_moment)]
Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
Limit = Annotated[int, Field(ge=1, le=limits.PAGE_ITEMS)]
RowId = Annotated[int, Field(ge=1, lt=2**63)]


class Input(BaseModel):
    """A misspelt field is refused, because ignoring `scop` would publish a private fact."""

    model_config = ConfigDict(extra="forbid")

    @field_validator("*", mode="before")
    @classmethod
    def null_is_the_default(cls, value: Any, info: ValidationInfo) -> Any:
        field = cls.model_fields[str(info.field_name)]
        return (
            field.get_default(call_default_factory=True)
            if value is None and not field.is_required()
            else value
        )


def parse(shape: type[M], data: Any) -> M:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        raise Invalid.from_pydantic(error.errors()) from None
