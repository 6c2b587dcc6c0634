"""The stable facts in what a tool returned."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from runs.extraction import documents, kinds
from runs.extraction.clauses import Span
from runs.extraction.cues import cue, objections
from runs.extraction.objections import objection
from runs.extraction.text import PLACEHOLDER
from runs.extraction.types import Dropped, Memory, Reason

# Tokens are read from the raw text, not parsed, because a quote must be a span of it and results get cut off.
_SCALAR = r'"(?:[^"\\\n]|\\.){0,2000}+"|-?\d[\d.]{0,30}+|true|false|null'
_TOKEN = re.compile(
    rf'(?:"(?P<key>[^"\\\n]{{1,80}}+)"\s*+:\s*+)?(?:(?P<value>{_SCALAR})|(?P<open>[{{\[]))|[}}\]]'
)
_PAIR = re.compile(r"(?<![\w.])(?P<key>\w{1,40})=(?P<value>[^=,;|\n]{1,200}?)(?=[,;|\n]| \w{1,40}=|$)")
_JSON = re.compile(r'\{\s*+"')
_FIELDS_PER_MEMORY = 6

_LIVE = cue(
    """
    status, balance, stock, inventory, available, availability, eta, estimated, remaining, left, points, queue, position, wait, location
    current(?! (?:plan|address|tier)), usage, used, progress, now, today, timestamp, updated, last (?:seen|scan), battery, temperature, due, slots?, minutes, signal, online
    """,
    "상태, 잔액, 잔여, 재고, 포인트, 적립금, 대기, 위치, 현재, 예상, 사용량",
)
_PLUMBING = cue(
    "ok, success, errors?, ^code$, message, (?:request|trace|session) id, latency, token, cursor, page, ^count$, found, verified, ^result$",
    "오류, 성공",
)
_IDENTIFIER = cue("id, number, no, name", "번호, 이름")


@dataclass
class _Field:
    name: str
    value: str
    span: Span
    reason: Reason | None

    def __str__(self) -> str:
        return f"{self.name}: {self.value}" if self.name else self.value


@dataclass
class _Record:
    name: str = ""
    reason: Reason | None = None
    fields: list[_Field] = field(default_factory=list)

    def add(self, match: re.Match[str]) -> None:
        name, value = _spelled(match["key"]), _decoded(match["value"])
        reason = self.reason or _objection(name, value)
        self.fields.append(_Field(name, value, Span(match.string, *match.span()), reason))


def read(result: str) -> Iterator[Memory | Dropped]:
    if _JSON.search(result):
        for record in _records(result):
            yield from _findings(record)
    elif len(pairs := list(_PAIR.finditer(result))) > 1:
        record = _Record()
        for pair in pairs:
            record.add(pair)
        yield from _findings(record)
    else:
        yield from documents.read(result, by_clause=True)


def _records(text: str) -> Iterator[_Record]:
    stack = [_Record()]
    for token in _TOKEN.finditer(text):
        if token["open"]:
            name = _spelled(token["key"]) or stack[-1].name
            stack.append(
                _Record(name, stack[-1].reason or (Reason.LIVE_VALUE if _LIVE.search(name) else None))
            )
        elif token["value"]:
            stack[-1].add(token)
        elif len(stack) > 1:
            yield stack.pop()
    yield from stack


def _findings(record: _Record) -> Iterator[Memory | Dropped]:
    identifier = next((f for f in record.fields if not f.reason and _IDENTIFIER.search(f.name)), None)
    for reason, run in groupby(record.fields, key=lambda f: f.reason):
        fields = list(run)
        for start in range(0, len(fields), _FIELDS_PER_MEMORY):
            some = fields[start : start + _FIELDS_PER_MEMORY]
            quote = some[0].span.through(some[-1].span).text
            if reason or (some == [identifier] and len(record.fields) > 1):
                yield Dropped(quote, reason or Reason.NOTHING_LASTING)
            else:
                yield Memory(_described(record.name, identifier, some), quote, *kinds.PLAIN)


def _described(name: str, identifier: _Field | None, fields: list[_Field]) -> str:
    named = [identifier, *fields] if identifier and identifier not in fields else fields
    listing = ", ".join(map(str, named))
    return f"{name} – {listing}" if name not in ("", "data", "result", "results") else listing


def _objection(name: str, value: str) -> Reason | None:
    if _LIVE.search(name):
        return Reason.LIVE_VALUE
    if reason := objection(value):
        return reason
    if (
        value in ("", "null")
        or PLACEHOLDER.fullmatch(value)
        or _PLUMBING.search(name)
        or objections.SECRET.search(name)
    ):
        return Reason.NOTHING_LASTING
    return None


def _spelled(key: str | None) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key or "").lower()


def _decoded(value: str) -> str:
    if not value.startswith('"'):
        return value.strip()
    try:
        decoded: str = json.loads(value)
    except ValueError:
        return value.strip('"')
    # An escape can spell a NUL or half a surrogate pair, which no database stores.
    return "".join(char if char.isprintable() else " " for char in decoded).strip()
