"""Puts placeholders in the place of secrets, and changes nothing else."""

import json
import re

from spaces.masking.placeholders import Span
from spaces.masking.reading import Reading

JSON_VALUE = re.compile(r'"(?:[^"\\]|\\.)*+"|(-?\d[\d.eE+-]*+)')


def replace(text: str, reading: Reading, spans: list[Span]) -> str:
    """The spans are places in the reading. Those that overlap become one, named as the first of them."""
    numbers = _json_numbers(text)
    pieces, done = [], 0
    for first, last, secret in sorted(spans, key=lambda span: span[0]):
        start, end = reading.origin(first), reading.origin(last)
        if start < done:
            done = max(done, end)
        elif number := numbers.get(start):
            pieces += [text[done : number.start()], f'"{secret}"']
            done = number.end()
        else:
            pieces += [text[done:start], secret]
            done = end
    return "".join([*pieces, text[done:]])


def _json_numbers(text: str) -> dict[int, re.Match[str]]:
    """By their first digit. A placeholder for one needs quotes, or the text would no longer be JSON."""
    if not text.lstrip().startswith(("{", "[")):
        return {}
    try:
        json.loads(text, parse_int=str)
    except (ValueError, RecursionError):
        return {}
    return {
        value.start() + value[1].startswith("-"): value for value in JSON_VALUE.finditer(text) if value[1]
    }
