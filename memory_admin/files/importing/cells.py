"""A value as the file spells it, into what the API takes. The server then checks it as it checks any write."""

import json
import re
import unicodedata
from typing import Any

from memory_admin.files.importing import dates
from memory_admin.files.importing.columns import fold
from memory_admin.files.importing.rows import BadValue
from memory_admin.files.importing.wording import gettext as _

KINDS = {
    "사실": "fact",
    "선호": "preference",
    "프로필": "profile",
    "엔티티": "entity",
    "개체": "entity",
    "에피소드": "episodic",
    "이벤트": "event",
    "사건": "event",
    "절차": "procedure",
    "노트": "note",
    "메모": "note",
}
YES = {"yes", "y", "true", "1", "예", "네"}
NO = {"no", "n", "false", "0", "아니요", "아니오"}
SPREADSHEET_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"}
NO_VALUE = {"NULL", "NONE", "NAN", "N/A", "UNDEFINED", "\\N"}
SCIENTIFIC = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
PLACEHOLDER = re.compile(r"\{\{|<%")


def convert(target: str, value: Any, date_order: str) -> Any:
    match target:
        case "importance" | "ttl_seconds":
            return number(value, is_share=target == "importance")
        case "observed_at" | "expires_at":
            return dates.moment(value, date_order)
        case "state" if isinstance(value, str) and fold(value) == "active":
            return "live"
        case "kind" | "state" if isinstance(value, str):
            return KINDS.get(word := fold(value).rstrip("."), word)
        case "due_on" | "ends_on":
            return dates.moment(value, date_order).partition("T")[0]
        case "shared" | "sensitive":
            return is_yes(value)
        case "aliases" if isinstance(value, str):
            parts = parsed(value) if value.startswith("[") else re.split(r"\s*[|;]\s*", value)
            return [part for part in parts if part]
    return text(value)


def text(value: Any) -> Any:
    return str(value) if type(value) in (int, float) else value


def is_yes(value: Any) -> bool:
    word = fold(str(value))
    if word not in YES | NO:
        raise BadValue(_("Write yes or no."), value)
    return word in YES


def number(value: Any, is_share: bool) -> Any:
    if not isinstance(value, str):
        return value
    plain = "".join(unicodedata.normalize("NFKC", value).split())
    if not is_share and re.fullmatch(r"\d{1,3}([.,]\d{3})+", plain):
        raise BadValue(_("Write the number without a thousands separator."), value)
    if not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?%?", plain):
        raise BadValue(_("This is not a number."), value)
    return float(plain.replace(",", ".").rstrip("%")) / (100 if plain.endswith("%") else 1)


def mapping(value: Any) -> dict[str, Any]:
    if isinstance(value, str) and value.lstrip().startswith("{"):
        value = parsed(value)
    if not isinstance(value, dict):
        raise BadValue(_('This is not a JSON object, such as {"customer": "c-17"}.'), value)
    return value


def labels(value: Any) -> dict[str, Any]:
    if isinstance(value, str) and "=" in value and not value.lstrip().startswith("{"):
        pairs = [pair.partition("=") for pair in value.split(",")]
        value = {key.strip(): label.strip() for key, _equals, label in pairs}
    return {key: text(label) for key, label in mapping(value).items()}


def check_label(key: str, label: Any) -> None:
    """An id that a program has damaged would put different people's facts together, or apart from them."""
    spelt = str(label).strip().upper()
    if SCIENTIFIC.fullmatch(spelt) or (key == "customer" and re.fullmatch(r"\d+\.0", spelt)):
        cause = _(
            "The id was turned into a number, and may have lost digits. Export it again, with the column as text."
        )
        raise BadValue(cause, label)
    if spelt in SPREADSHEET_ERRORS or PLACEHOLDER.search(spelt) or (key == "customer" and spelt in NO_VALUE):
        raise BadValue(_("This stands for a missing id. Fill in the real one."), label)


def parsed(value: str) -> Any:
    try:
        return json.loads(value)
    except (ValueError, RecursionError) as error:
        raise BadValue(_("This is not valid JSON."), value) from error
