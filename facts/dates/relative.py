"""Relative dates, pinned to the calendar so that a memory still means the same a month later."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from facts.meaning.vocabulary import paired
from facts.patterns import cue, is_korean


def _numbered(entries: str) -> dict[str, int]:
    return {word: int(number) for word, number in paired(entries).items()}


_DAYS = _numbered("""
    day_before_yesterday:-2 yesterday:-1 last_night:-1 today:0 tonight:0 this_morning:0 this_afternoon:0
    this_evening:0 tomorrow:1 day_after_tomorrow:2
    그저께:-2 그제:-2 어제:-1 어저께:-1 어젯밤:-1 오늘:0 금일:0 내일:1 내일모레:2 내일_모레:2 모레:2 글피:3
""")
_YEARS = _numbered("재작년:-2 작년:-1 지난해:-1 올해:0 내년:1 내후년:2")
_SHIFTS = _numbered("last:-1 this:0 next:1 지지난:-2 지난:-1 저번:-1 이번:0 다음:1 담:1 다다음:2")
_COUNTS = _numbered("""
    a:1 one:1 two:2 three:3 four:4 five:5 six:6 seven:7 eight:8 nine:9 ten:10 한:1 두:2 세:3 네:4 일:1 이:2 삼:3
""")
_DAY_SPANS = _numbered("하루:1 이틀:2 사흘:3 나흘:4 닷새:5 엿새:6 열흘:10 보름:15")
_WEEKDAYS = _numbered("""
    monday:0 tuesday:1 wednesday:2 thursday:3 friday:4 saturday:5 sunday:6
    월요일:0 화요일:1 수요일:2 목요일:3 금요일:4 토요일:5 일요일:6
""")
_UNITS = paired("일:day 주:week 주일:week 달:month 개월:month 년:year 주말:weekend")

_PAST = cue(
    r"was, were, did, didn't, had, got, came, went, sent, bought, paid, broke, lost, left, took, made, told, spoke, fell, (?!confirmed)\w{2,20}[^e\W]ed",
    r"(?![있겠])<ㅆ>",
)
_FUTURE = cue(
    r"will, \w{1,4}'ll, going to, gonna, until, by, please, want, wants, need, let's, agreed, (?:booked|scheduled|moved|rescheduled)~(?:for|to)",
    r"<ㄹ>게, 겠, 예정, 기로, 주세요, 까지, <ㄹ> 거, 예약",
)
_HABIT = cue(
    r"every, each, always, usually, never, weekly, monthly, (?:black|good|cyber) \w{3}day, \w{3,6}day (?:to|through|thru) \w{3,6}day",
    r"매주, 매달, 매월, 격주, 마다, 항상, 보통, 주로, 평소, 요일부터 .요일",
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE_BEFORE = re.compile(rf"(?:\d일|\d-\d\d\)?|\b{_MONTH} \d\d?(?:st|nd|rd|th)?),? ?\(?$", re.I)
_DATE_AFTER = re.compile(rf",? (?:the \d|{_MONTH} \d|\d\d?(?:st|nd|rd|th)? {_MONTH}|\d\d?월)", re.I)
_RESOLVED = re.compile(r" ?\((?:week of )?\d{4}")
_CLAUSE_BREAK = re.compile(r"[.!?;\n]| (?:and|but|so) |는데|[요다고] ")
_REACH = 60


@dataclass(frozen=True)
class _Mention:
    match: re.Match[str]
    today: date
    looks_back: bool

    def __getitem__(self, group: str) -> str:
        return (self.match.groupdict().get(group) or "").lower()

    @property
    def before(self) -> str:
        start = self.match.start()
        return self.match.string[max(0, start - _REACH) : start]

    @property
    def after(self) -> str:
        return self.match.string[self.match.end() : self.match.end() + _REACH]

    @property
    def clause(self) -> str:
        return _CLAUSE_BREAK.split(self.before)[-1] + self.match[0] + _CLAUSE_BREAK.split(self.after)[0]

    @property
    def is_past(self) -> bool:
        if self.before.lower().endswith("since ") or re.match(r"부터.*(?:계속|째|안 )", self.after):
            return True
        return bool(self.looks_back or _PAST.search(self.clause)) and not _FUTURE.search(self.clause)


def _named_day(mention: _Mention) -> str:
    return str(mention.today + timedelta(_DAYS[mention["day"]]))


def _named_year(mention: _Mention) -> str:
    return str(mention.today.year + _YEARS[mention["year"]])


def _monday(day: date, weeks: int) -> date:
    return day + timedelta(7 * weeks - day.weekday())


def _month(day: date, months: int) -> str:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return f"{year}-{month + 1:02}"


def _weekday_of_week(mention: _Mention) -> str:
    monday = _monday(mention.today, _SHIFTS[mention["shift"]])
    return str(monday + timedelta(_WEEKDAYS[mention["weekday"]]))


def _weekday(mention: _Mention) -> str | None:
    shift = _SHIFTS.get(mention["shift"])
    if _DATE_BEFORE.search(mention.before) or _DATE_AFTER.match(mention.after):
        return None
    if shift is None and _HABIT.search(mention.clause):
        return None
    if shift and shift > 0:
        return _weekday_of_week(mention)
    ahead = (_WEEKDAYS[mention["weekday"]] - mention.today.weekday()) % 7
    if shift == 0 and ahead == 0:
        return str(mention.today)
    return str(mention.today + timedelta(ahead - 7 if shift or mention.is_past else ahead or 7))


def _period(mention: _Mention) -> str | None:
    shift, unit = _SHIFTS[mention["shift"]], _UNITS.get(mention["unit"], mention["unit"])
    if mention.before.lower().endswith("the "):  # "The last month" is a length of time.
        return None
    monday = _monday(mention.today, shift)
    if unit == "week":
        return f"{monday} 주" if is_korean(mention["unit"]) else f"week of {monday}"
    if unit == "weekend":
        return str(monday + timedelta(5))
    return _month(mention.today, shift) if unit == "month" else str(mention.today.year + shift)


def _distance(mention: _Mention) -> str | None:
    if mention["way"] != "ago" and _HABIT.search(mention.clause):
        return None
    is_back = mention["way"] in ("ago", "전")
    # 하루 전에 연락 주세요 counts from some other day, not from today.
    if mention["way"] == "전" and not mention.is_past and not mention.after.startswith("부터"):
        return None
    if not is_back and mention.is_past:
        return None
    count = _DAY_SPANS.get(mention["span"]) or _COUNTS.get(mention["count"]) or int(mention["count"])
    count *= -1 if is_back else 1
    unit = _UNITS.get(mention["unit"], mention["unit"])
    if unit == "year":
        return str(mention.today.year + count)
    if unit == "month":
        return _month(mention.today, count)
    return str(mention.today + timedelta(count * (7 if unit == "week" else 1)))


def _day_of_month(mention: _Mention) -> str | None:
    number, shift = int(mention["number"]), _SHIFTS.get(mention["shift"])
    if shift is None:
        if _HABIT.search(mention.clause) or re.search(rf"(?i)(?:\b{_MONTH}|day),? $", mention.before):
            return None
        shift = -(number > mention.today.day) if mention.is_past else int(number < mention.today.day)
    try:
        return str(date.fromisoformat(f"{_month(mention.today, shift)}-{number:02}"))
    except ValueError:
        return None


def _one_of(name: str, words: dict[str, int]) -> str:
    return f"(?P<{name}>{'|'.join(sorted(words, key=len, reverse=True))})"


_SHIFT, _WEEKDAY = _one_of("shift", _SHIFTS), _one_of("weekday", _WEEKDAYS)
_COUNT = rf"(?P<count>[0-9]{{1,3}}|{'|'.join(_COUNTS)})"
_PART_OF_DAY = "(?: (?:morning|afternoon|evening|night))?"
_WORD_END = (
    r"(?=[^가-힣]|$|[은는이가을를에도만의엔로요쯤중초말]|부터|까지|으로|입니|예요|밤|아침|저녁|오[전후]|날)"
)

# Of two patterns that start at the same place, the earlier wins.
_RULES: tuple[tuple[str, Callable[[_Mention], str | None]], ...] = (
    (_one_of("day", _DAYS) + _PART_OF_DAY, _named_day),
    (_one_of("year", _YEARS) + r"(?! ?\d\d?월)", _named_year),
    (rf"{_SHIFT} ?(?:주|week(?: on)?) ?{_WEEKDAY}", _weekday_of_week),
    (rf"{_WEEKDAY} (?:of )?{_SHIFT} week", _weekday_of_week),
    (rf"(?:{_SHIFT} ?)?{_WEEKDAY}{_PART_OF_DAY}", _weekday),
    (rf"{_SHIFT} ?달 ?(?P<number>[0-9]{{1,2}})일", _day_of_month),
    (
        rf"the (?P<number>[0-9]{{1,2}})(?:st|nd|rd|th)(?: of {_SHIFT} month|(?= \(|[.,;!?]|$| (?:and|at|but|so|i)\b))",
        _day_of_month,
    ),
    (rf"{_SHIFT} ?(?P<unit>weekend|week|month|year|주말|주|달)", _period),
    (rf"{_COUNT} (?P<unit>day|week|month|year)s? (?P<way>ago|from now|from today)", _distance),
    (rf"in {_COUNT} (?P<unit>day|week|month|year)s?", _distance),
    (
        rf"(?:{_one_of('span', _DAY_SPANS)}|(?<!월 ){_COUNT} ?(?P<unit>주일|개월|[일주달년])) ?(?P<way>전|후|뒤)",
        _distance,
    ),
)
_PATTERNS = [
    (re.compile(rf"(?<![a-z0-9가-힣])(?:{pattern})(?![a-z'’]){_WORD_END}", re.I | re.A), rule)
    for pattern, rule in _RULES
]
_UNIT_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_RECENT = re.compile(
    rf"\b(?:the last|past|last(?= {_COUNT.replace('?P<count>', '?:')} )) (?:{_COUNT} )?(?P<unit>day|week|month|year)s?\b"
    rf"|(?:최근|지난) ?(?:{_one_of('span', _DAY_SPANS)}|(?P<number>[0-9]{{1,3}}|[한두세네일]) ?(?P<word>주일|개월|[주달년]|일(?= ?동안|간)))"
)


def has_relative_date(text: str) -> bool:
    return any(pattern.search(text) for pattern, _rule in _PATTERNS)


def recent_days(text: str) -> list[int]:
    """The length of each stretch that ends today: "the last three days", 최근 2주."""
    return [
        (_DAY_SPANS.get(match["span"]) or _COUNTS.get(count) or int(count))
        * _UNIT_DAYS[_UNITS.get(unit, unit)]
        for match in _RECENT.finditer(text.lower())
        for count, unit in [
            (match["count"] or match["number"] or "1", match["unit"] or match["word"] or "day")
        ]
    ]


def resolve(text: str, said_at: datetime, looks_back: bool = False) -> str:
    """The text with each relative date followed by its date. Weeks start on Monday.

    With no tense to go by, "Friday" is the next one, or with `looks_back` the last.
    """
    found = [(match, rule) for pattern, rule in _PATTERNS for match in pattern.finditer(text)]
    pieces, copied, read = [], 0, 0
    for match, rule in sorted(found, key=lambda pair: pair[0].start()):
        if match.start() < read:
            continue
        read = match.end()
        if not _RESOLVED.match(text, read) and (label := rule(_Mention(match, said_at.date(), looks_back))):
            pieces += [text[copied:read], f"({label})" if is_korean(match[0]) else f" ({label})"]
            copied = read
    return "".join([*pieces, text[copied:]])
