"""The days that a text names by the calendar: "3 March", "May 2023", 3월 7일, or a label that `resolve` has added."""

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTH = "(?P<month>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + r"|sept)\b\.?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_KOREAN_YEAR = rf"(?:{_YEAR}년\)? ?|(?P<years>재작년|작년|지난해|올해|내년) ?)?"
_YEARS_AWAY = {"재작년": -2, "작년": -1, "지난해": -1, "올해": 0, "내년": 1}
# The most exact form comes first. A bare year or month needs its preposition: "order 2024" and "may I" are no dates.
FORMS = [
    re.compile(rf"(?<![a-z\d-]){form}(?![a-z\d]|[-:]\d)", re.I)
    for form in (
        rf"(?P<week>week of )?{_YEAR}(?:[-/]|\. ?)(?P<month>\d\d?)(?:[-/]|\. ?)(?P<day>\d\d?)(?P<ju> 주\))?",
        rf"{_KOREAN_YEAR}(?P<month>\d\d?)월 ?(?:(?P<day>\d\d?)일)?",
        rf"{_DAY}(?: of)? {_MONTH}(?:,? {_YEAR})?",
        rf"{_MONTH} (?:the )?{_DAY}(?:, ?{_YEAR}| (?P<spaced>(?:19|20)\d\d))?",
        rf"{_MONTH},? (?:of )?{_YEAR}",
        rf"{_YEAR}-(?P<month>\d\d)",
        rf"(?:in|during|of|since|until|by|last|next|this|early|late|mid)[ -]{_MONTH}",
        rf"(?:(?:in|during|of|since) |(?<=\()){_YEAR}(?! ?[$€£₩원%])",
        rf"{_YEAR}년",
    )
]


class Period(NamedTuple):
    first: date
    last: date

    def moments(self, zone: tzinfo | None) -> tuple[datetime, datetime]:
        return datetime.combine(self.first, time.min, zone), datetime.combine(self.last, time.max, zone)


def calendar_periods(text: str, today: date, ahead: bool) -> Iterator[Period]:
    """A date with no year is the latest such day, or with `ahead` the nearest, leaning towards the future."""
    for form in FORMS:
        for match in form.finditer(text):
            with suppress(ValueError):  # No such day.
                yield period(match.groupdict(), today, ahead)
        text = form.sub(" ", text)


def period(parts: dict[str, str | None], today: date, ahead: bool) -> Period:
    if year := parts.get("year") or parts.get("spaced"):
        return in_year(parts, int(year))
    if years := parts.get("years"):
        return in_year(parts, today.year + _YEARS_AWAY[years])
    latest = today + timedelta(days=270 if ahead else 0)
    found = in_year(parts, latest.year)
    return found if found.first <= latest else in_year(parts, latest.year - 1)


def in_year(parts: dict[str, str | None], year: int) -> Period:
    if not (name := parts.get("month")):
        return Period(date(year, 1, 1), date(year, 12, 31))
    month = int(name) if name.isdecimal() else [each[:3] for each in MONTHS].index(name[:3].lower()) + 1
    if not (day := parts.get("day")):
        return Period(date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1]))
    first = date(year, month, int(day))
    return Period(first, first + timedelta(days=6 if parts.get("week") or parts.get("ju") else 0))
