"""Dates in Korean and English text."""

import re
from datetime import date, datetime, timedelta

from facts.dates.absolute import FORMS, Period, calendar_periods
from facts.dates.relative import has_relative_date, recent_days, resolve

__all__ = ["Period", "asks_when", "last_day", "mentions_time", "periods", "resolve", "unresolved"]

WHEN = re.compile(
    r"(?i)^\W*when\b|\bhow long\b|\b(?:what|which) (?:year|month|day|date|time)\b|언제|며칠|몇 ?[년월시]"
)
POSSESSIVE = re.compile(r"['’]s\b")
ADDED = re.compile(r" ?\((?:week of )?\d{4}(?:-\d\d){0,2}(?: 주)?\)")


def periods(text: str, said_at: datetime, looks_back: bool = False) -> list[Period]:
    """The days that the text names. `said_at` is in the speaker's time zone. A question about memory `looks_back`."""
    today, text = said_at.date(), POSSESSIVE.sub("", text)
    recent = [
        Period(today - timedelta(min(days, today.toordinal() - 1)), today) for days in recent_days(text)
    ]
    return [*recent, *calendar_periods(resolve(text, said_at, looks_back), today, ahead=not looks_back)]


def mentions_time(text: str) -> bool:
    text = POSSESSIVE.sub("", text)
    return has_relative_date(text) or any(form.search(text) for form in FORMS) or bool(recent_days(text))


def asks_when(text: str) -> bool:
    return bool(WHEN.search(text))


def last_day(text: str, said_at: datetime) -> date | None:
    """The last day that the text names, unless that was already past."""
    last = max((period.last for period in periods(text, said_at)), default=date.min)
    return last if last >= said_at.date() else None


def unresolved(text: str) -> str:
    """Without the dates that `resolve` added."""
    return ADDED.sub("", text)
