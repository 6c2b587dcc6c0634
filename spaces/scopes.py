"""A scope is a flat map of strings. These functions compare and spell such maps."""

import hashlib
import json
from itertools import combinations
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from spaces.errors import Invalid
from spaces.values import Labels

LABELS: TypeAdapter[Labels] = TypeAdapter(Labels)


def digest(value: object) -> UUID:
    """A fixed-size name for any JSON value, for exact look-ups."""
    return UUID(bytes=hashlib.sha256(json.dumps(value, sort_keys=True).encode()).digest()[:16])


def subsets(labels: Labels) -> list[Labels]:
    """Every scope that a read with these labels sees."""
    return [dict(pairs) for size in range(len(labels) + 1) for pairs in combinations(labels.items(), size)]


def owner_of(labels: Labels) -> Labels:
    """Whose the scope is, whichever agent they spoke with."""
    return {key: value for key, value in labels.items() if key != "agent"}


def is_shared(labels: Labels) -> bool:
    return labels.keys() <= {"agent"}


def spell(labels: Labels) -> str:
    """The text that `parse` reads back: `key=value` pairs where they are unambiguous, else JSON."""
    parts = [part for pair in labels.items() for part in pair]
    if any(part != part.strip() or set(part) & set("=,{") for part in parts):
        return json.dumps(labels, ensure_ascii=False)
    return ", ".join(f"{key}={value}" for key, value in labels.items())


def parse(text: str) -> Labels:
    """Read a scope typed as JSON or as `customer=c-17, agent=billing`."""
    text = text.strip()
    try:
        if text.startswith("{"):
            return LABELS.validate_json(text)
        pairs = [pair.partition("=") for pair in text.split(",")] if text else []
        labels = {key.strip(): value.strip() for key, equals, value in pairs if equals}
        if len(labels) < len(pairs):
            raise Invalid(_('scope: write it as {"customer": "c-17"} or customer=c-17, with each key once.'))
        return LABELS.validate_python(labels)
    except ValidationError as error:
        raise Invalid(f"scope: {Invalid.from_pydantic(error.errors())}") from None
