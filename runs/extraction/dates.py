"""Relative dates, pinned to the calendar so that a memory still means the same a month later."""

import re
from datetime import datetime, timedelta

_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1, "어제": -1, "오늘": 0, "내일": 1, "모레": 2}
_DAY = re.compile(rf"\b({'|'.join(_DAYS)})(?! ?\(\d)", re.I)


def resolve(text: str, ended_at: datetime) -> str:
    def dated(match: re.Match[str]) -> str:
        day = ended_at.date() + timedelta(_DAYS[match[0].lower()])
        return f"{match[0]}{' ' if match[0].isascii() else ''}({day})"

    return _DAY.sub(dated, text)
