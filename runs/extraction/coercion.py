"""Turns whatever was given for an attribute into a value of its type."""

import math
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

from django.utils.translation import gettext as _

from runs.extraction.types import Attribute

TEXT_CHARACTERS = 500
YES = {"true", "yes", "y", "1", "예", "네"}
NO = {"false", "no", "n", "0", "아니오", "아니요"}
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
MONTH = rf"(?P<month>{'|'.join(MONTHS)}|{'|'.join(month[:3] for month in MONTHS)})\.?"
DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
# 03/04/2026 is left out: it is March or April, depending on who wrote it.
DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4}) ?[-./년] ?(?P<month>\d{1,2}) ?[-./월] ?(?P<day>\d{1,2})(?!\d)[일.]?",
        rf"{MONTH} {DAY},? (?P<year>\d{{4}})",
        rf"{DAY} (?:of )?{MONTH},? (?P<year>\d{{4}})",
    )
]
NUMBER = re.compile(r"[-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?")


def coerce(attribute: Attribute, raw: object) -> str | float | bool:
    """Raises ValueError, with a sentence for whoever gave the value."""
    if isinstance(raw, str):
        raw = " ".join(raw.split())
    read, expected = _reader(attribute)
    with suppress(ValueError, OverflowError):
        if (value := read(raw)) is not None:
            return value
    raise ValueError(
        _("%(label)s must be %(expected)s.")
        % {"label": attribute.label or attribute.name, "expected": expected}
    )


def _reader(attribute: Attribute) -> tuple[Callable[[object], str | float | bool | None], str]:
    match attribute.type:
        case "number":
            return _number, _("a number")
        case "boolean":
            return _boolean, _("yes or no")
        case "date":
            return _date, _("a date, such as 2026-03-07")
        case "choice":
            choices = {fold(choice): choice for choice in attribute.choices}
            return lambda raw: choices.get(fold(_text(raw) or "")), _("one of: %s") % ", ".join(
                attribute.choices
            )
        case "text":
            return _text, _("text of 1 to %d characters") % TEXT_CHARACTERS


def _text(raw: object) -> str | None:
    if isinstance(raw, bool) or not isinstance(raw, str | int | float):
        return None
    text = str(raw)
    is_storable = not any(
        unicodedata.category(character) in ("Cc", "Cs") for character in text[:TEXT_CHARACTERS]
    )
    return text if 0 < len(text) <= TEXT_CHARACTERS and is_storable else None


def _number(raw: object) -> float | None:
    if isinstance(raw, str) and NUMBER.fullmatch(raw):
        raw = (float if "." in raw else int)(raw.replace(",", ""))
    if isinstance(raw, bool) or not isinstance(raw, int | float):
        return None
    if not math.isfinite(raw):
        return None
    return int(Decimal(str(raw))) if raw == int(raw) else raw


def _boolean(raw: object) -> bool | None:
    word = fold(str(raw)) if isinstance(raw, str | int) else ""
    return word in YES if word in YES | NO else None


def _date(raw: object) -> str | None:
    if isinstance(raw, date):
        return raw.isoformat()[:10]
    if not isinstance(raw, str):
        return None
    for pattern in DATES:
        if parts := pattern.fullmatch(raw):
            return date(int(parts["year"]), _month(parts["month"]), int(parts["day"])).isoformat()
    return datetime.fromisoformat(raw).date().isoformat()


def _month(name: str) -> int:
    return int(name) if name.isdigit() else [month[:3] for month in MONTHS].index(name[:3].lower()) + 1


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
