"""A cell as its number format shows it, where that makes an id: 1012345678 as 010-1234-5678, 1001 as c-1001.

An amount, whose format has decimals, thousands or a percent sign, keeps its plain value.
"""

import operator
import re
from decimal import Decimal
from typing import Any

TOKEN = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].|General|.', re.IGNORECASE | re.DOTALL)
CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)]")
COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
DIGITS = ("0", "#", "?")
KEPT_DIGITS = 15  # Excel turns any further ones into zeros.


def shown(value: Any, number_format: str) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(Decimal(repr(value)))  # Its own digits, without the noise of binary.
    if type(value) is int and value >= 0:
        return _number(value, _section_for(value, _sections(number_format))).strip()
    if isinstance(value, str) and value.strip() and "@" in (tokens := _sections(number_format)[-1]):
        return "".join(value if token == "@" else _literal(token) for token in tokens).strip()
    return str(value).strip()


def _sections(number_format: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(number_format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append("@" if token.lower() == "general" else token)
    return sections


def _section_for(value: int, sections: list[list[str]]) -> list[str]:
    """The first whose condition holds, as in `[<=9999999]###-####;(###) ###-####`."""
    for tokens in sections:
        conditions = filter(None, map(CONDITION.fullmatch, tokens))
        if all(COMPARISONS[each[1]](value, float(each[2])) for each in conditions):
            return tokens
    return []


def _number(value: int, tokens: list[str]) -> str:
    digits = str(value)
    if "E" in tokens or set(digits[KEPT_DIGITS:]) == {"0"}:
        return f"{digits[0]}.{digits[1:].rstrip('0') or 0}E+{len(digits) - 1}"
    if "@" in tokens:
        return "".join(digits if token == "@" else _literal(token) for token in tokens)
    places = [index for index, token in enumerate(tokens) if token in DIGITS]
    if not places or {".", ",", "%"} & set(tokens):
        return digits
    parts = list(map(_literal, tokens))
    # Places fill from the right, and the first takes whatever is left.
    for index in reversed(places):
        taken, digits = (digits, "") if index == places[0] else (digits[-1:], digits[:-1])
        parts[index] = taken or ("0" if tokens[index] == "0" else "")
    return "".join(parts)


def _literal(token: str) -> str:
    if token.startswith('"'):
        return token[1:-1]
    # Brackets hold a colour, a locale or a condition. `_` and `*` only pad.
    return "" if token[0] in "[_*" else token.removeprefix("\\")
