from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from runs.extraction.dates import resolve

WEDNESDAY = datetime(2026, 3, 4, 8, 30, tzinfo=ZoneInfo("Asia/Seoul"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("call me Friday", "call me Friday (2026-03-06)"),
        ("it broke on Friday", "it broke on Friday (2026-02-27)"),
        ("next Tuesday morning", "next Tuesday morning (2026-03-10)"),
        ("the day after tomorrow", "the day after tomorrow (2026-03-06)"),
        ("two weeks ago", "two weeks ago (2026-02-18)"),
        ("next week", "next week (week of 2026-03-09)"),
        ("I paid on the 20th", "I paid on the 20th (2026-02-20)"),
        ("다음 주 월요일까지", "다음 주 월요일(2026-03-09)까지"),
        ("사흘 전에 샀어요", "사흘 전(2026-03-01)에 샀어요"),
        ("지난달부터", "지난달(2026-02)부터"),
        ("on Fridays", None),
        ("every Friday", None),
        ("매주 금요일", None),
        ("Friday, March 13", None),
        ("the 3rd floor", None),
        ("다음 주문", None),
        ("하루 전에 연락 주세요", None),
    ],
)
def test_resolves_relative_dates_once(text, expected):
    resolved = resolve(text, WEDNESDAY)
    assert resolved == (expected or text)
    assert resolve(resolved, WEDNESDAY) == resolved
