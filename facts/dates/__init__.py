"""Dates in Korean and English text."""

import re
from datetime import datetime, timedelta

from facts.dates.absolute import FORMS, Period, calendar_periods
from facts.dates.relative import has_relative_date, recent_days, resolve

__all__ = ["Period", "asks_when", "mentions_time", "periods", "resolve"]

WHEN = re.compile(
    r"(?i)^\W*when\b|\bhow long\b|\b(?:what|which) (?:year|month|day|date|time)\b|언제|며칠|몇 ?[년월시]"
)
POSSESSIVE = re.compile(r"['’]s\b")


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
