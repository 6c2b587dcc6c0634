"""Dates as people and spreadsheets write them. One that reads two ways is refused unless its order is given."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from dateutil import parser

from memory_admin.files.importing.rows import BadValue
from memory_admin.files.importing.wording import gettext as _

ORDERS = {"dmy": (True, False), "mdy": (False, False), "ymd": (False, True)}
ZONES = {"KST": 9 * 3600, "JST": 9 * 3600}
KOREAN = (
    (r"\([월화수목금토일]\)|[월화수목금토일]요일", ""),
    (r"^(\d+)\s*[년.]\s*(\d+)\s*[월.]\s*(\d+)\s*[일.]?", r"\1-\2-\3 "),
    (r"(\d+)시(?:\s*(\d+)분)?(?:\s*(\d+)초)?", lambda time: ":".join(time.groups("00"))),
    (r"오전\s*([\d:]+)", r"\1 AM"),
    (r"오후\s*([\d:]+)", r"\1 PM"),
)
# A part that the text leaves out comes from the default, so two defaults expose it.
DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001


def moment(value: object, order: str = "") -> str:
    """ISO 8601 in UTC, so that two spellings of one moment have one fingerprint.

    A time with no zone stays so: the server applies the workspace's, which the command line does not know.
    """
    try:
        found = _parse(str(value).strip(), order)
        return (found.astimezone(UTC) if found.tzinfo else found).isoformat()
    except BadValue:
        raise
    except (ValueError, OverflowError) as error:
        raise BadValue(_("This is not a whole date. Write it as 2026-03-05."), value) from error


def _parse(text: str, order: str) -> datetime:
    if _may_be_compact_date(text):
        cause = _("This could be a date and time, or seconds since 1970. Write it as 2026-03-05 10:00.")
        raise BadValue(cause, text)
    if re.fullmatch(r"[1-9]\d{9}(\.\d+)?|[1-9]\d{12}", text):
        return datetime.fromtimestamp(
            int(text) / 1000 if len(text) == 13 and text.isdigit() else float(text), UTC
        )
    if text.isdigit() and len(text) > 8:
        # Both parsers below would take a digit for the separator before the time.
        if len(text) not in (12, 14):
            raise ValueError(text)
        return datetime.fromisoformat(f"{text[:8]}T{text[8:]}")
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    plain = text
    for pattern, replacement in KOREAN:
        plain = re.sub(pattern, replacement, plain)
    # dateutil follows POSIX, where GMT+9 is nine hours behind.
    plain = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", plain)
    orders = ["ymd"] if re.match(r"\d{4}", plain) else [order] if order else ORDERS
    readings = {_read(plain, *ORDERS[each]) for each in orders}
    if len(readings) > 1:
        raise BadValue(_("The date can be read in more than one way. Give the order of dates."), text)
    return readings.pop()


def _may_be_compact_date(text: str) -> bool:
    """As 2026030510 or 2603051030. Counted as seconds, ten digits from 19 up are in 2030 or later."""
    if re.fullmatch(r"(19|2\d)\d{8}", text):
        for spelling in (f"{text[:8]}T{text[8:]}", f"20{text[:6]}T{text[6:]}"):
            with suppress(ValueError):
                return bool(datetime.fromisoformat(spelling))
    return False


def _read(text: str, dayfirst: bool, yearfirst: bool) -> datetime:
    one, other = (
        parser.parse(text, default=default, dayfirst=dayfirst, yearfirst=yearfirst, tzinfos=_offset)
        for default in DEFAULTS
    )
    if one != other:
        raise ValueError(text)
    return one


def _offset(name: str | None, offset: int | None) -> int | None:
    if name and offset is None and name not in ZONES:
        raise BadValue(_("The time zone is not known. Write it as an offset, such as +09:00."), name)
    return ZONES[name] if name and offset is None else offset
