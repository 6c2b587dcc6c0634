from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from facts.dates import periods, resolve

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


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("What did I order yesterday?", "2026-03-10", "2026-03-10"),
        ("yesterday's order", "2026-03-10", "2026-03-10"),
        ("orders from Friday", "2026-03-06", "2026-03-06"),
        ("last week", "2026-03-02", "2026-03-08"),
        ("in the last three days", "2026-03-08", "2026-03-11"),
        ("what happened last month", "2026-02-01", "2026-02-28"),
        ("on 3 March", "2026-03-03", "2026-03-03"),
        ("on May 3rd", "2025-05-03", "2025-05-03"),
        ("October 6, 2022?", "2022-10-06", "2022-10-06"),
        ("the 9th of Nov. 2022", "2022-11-09", "2022-11-09"),
        ("in August 2023", "2023-08-01", "2023-08-31"),
        ("in June", "2025-06-01", "2025-06-30"),
        ("in 2024", "2024-01-01", "2024-12-31"),
        ("2025-12-24", "2025-12-24", "2025-12-24"),
        ("어제 뭐 주문했지", "2026-03-10", "2026-03-10"),
        ("지난주에 산 거", "2026-03-02", "2026-03-08"),
        ("최근 2주 동안", "2026-02-25", "2026-03-11"),
        ("3월 3일에 한 얘기", "2026-03-03", "2026-03-03"),
        ("작년 2월", "2025-02-01", "2025-02-28"),
        ("2023년 5월 8일", "2023-05-08", "2023-05-08"),
        ("사흘 전 주문", "2026-03-08", "2026-03-08"),
    ],
)
def test_a_question_names_its_days(text, first, last):
    found = periods(text, datetime(2026, 3, 11, 9, tzinfo=UTC), looks_back=True)
    assert [(str(each.first), str(each.last)) for each in found] == [(first, last)]


@pytest.mark.parametrize(
    "text", ["May I order 2024 bolts", "order 2026-4412", "31 February", "13월", "I march daily"]
)
def test_other_numbers_and_words_name_no_day(text):
    assert periods(text, datetime(2026, 3, 11, tzinfo=UTC)) == []
