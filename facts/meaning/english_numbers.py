"""One way to write each English number, date and time."""

import re
from decimal import Decimal

from facts.meaning.words import english as words

_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_MONTH = "|".join(sorted(month.capitalize() for month in words.MONTHS))
_SCALES = {"k": 1000, "hundred": 100, "thousand": 1000, "million": 1_000_000}

_COMPOUND = re.compile(rf"(?i)\b({_TENS})[- ]({_ONES})\b", re.ASCII)
# Without a currency, 4K is a screen and 401k a pension.
_SCALED_MONEY = re.compile(r"(?<=[$€£])(\d{1,4}(?:\.\d{1,3})?) ?([kK]|thousand|million)\b")
_SCALED_WORD = re.compile(rf"\b({_ONES}|ten|{_TENS}) (hundred|thousand|million)\b")
_DAY_FIRST = re.compile(rf"(?<![\w.,:/-])(\d\d?)(?:st|nd|rd|th)?(?: of)? ({_MONTH})\b(?! \d\d?\b)")
_AFTERNOON = re.compile(r"(?:(?<=\bat )|(?<=after )|(?<=before ))(1[3-9]|2[0-3])(:[0-5]\d)(?![\d:])")


def standardise(text: str) -> str:
    text = _COMPOUND.sub(lambda match: str(_value(match[1]) + _value(match[2])), text)
    text = _SCALED_MONEY.sub(_scaled, text)
    text = _SCALED_WORD.sub(_scaled, text)
    text = _AFTERNOON.sub(lambda match: f"{int(match[1]) - 12}{match[2]} pm", text)
    return _DAY_FIRST.sub(r"\2 \1", text)


def _value(number: str) -> Decimal:
    return Decimal(words.NUMERALS.get(number.lower(), number))


def _scaled(match: re.Match[str]) -> str:
    return f"{(_value(match[1]) * _SCALES[match[2].lower()]).normalize():f}"
