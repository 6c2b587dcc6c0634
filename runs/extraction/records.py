"""The stable facts in what a tool returned."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from runs.extraction import clauses
from runs.extraction.instructions import plants_instruction
from runs.extraction.passages import KEEP_ODDS
from runs.extraction.types import REASON_BY_LABEL, Dropped, Extraction, Memory, Message, Reason, Statement
from runs.extraction.unwanted import RESEMBLES, resemblance
from spaces.masking import PLACEHOLDER

# Tokens are read from the raw text, not parsed, because a quote must be a span of it and results get cut off.
_SCALAR = r'"(?:[^"\\\n]|\\.){0,2000}+"|-?\d[\d.]{0,30}+|true|false|null'
_TOKEN = re.compile(
    rf'(?:"(?P<key>[^"\\\n]{{1,80}}+)"\s*+:\s*+)?(?:(?P<value>{_SCALAR})|(?P<open>[{{\[]))|[}}\]]'
)
_PAIR = re.compile(r"(?<![\w.])(?P<key>\w{1,40})=(?P<value>[^=,;|\n]{1,200}?)(?=[,;|\n]| \w{1,40}=|$)")
_JSON = re.compile(r'\{\s*+"')
_FIELDS_PER_MEMORY = 6
_IDENTIFIER = re.compile(r"\b(?:id|number|no|name)$|번호$|이름$")
# A long listing, such as search results, says little about one customer.
_MOST_FIELDS = 60


@dataclass
class _Field:
    name: str
    value: str
    match: re.Match[str]
    reason: Reason | None = None

    def __str__(self) -> str:
        return f"{self.name}: {self.value}" if self.name else self.value


@dataclass
class _Record:
    name: str = ""
    fields: list[_Field] = field(default_factory=list)

    def add(self, match: re.Match[str]) -> None:
        self.fields.append(_Field(_spelled(match["key"]), _decoded(match["value"]), match))


def is_record(result: str) -> bool:
    return bool(_JSON.search(result)) or len(_PAIR.findall(result)) > 1


def read(results: Sequence[str], never_remember: Sequence[str], into: Extraction) -> None:
    for result in results:
        records = list(_records(result))
        named = [(record.name, each) for record in records for each in record.fields]
        if len(named) > _MOST_FIELDS:
            into.dropped.append(Dropped(result, Reason.NOTHING_LASTING))
            continue
        texts = [f"{name} {each}".strip() for name, each in named]
        said = clauses.read_each([[Message("tool", text)] for text in texts])
        for (_name, each), its, score in zip(named, said, resemblance(texts, never_remember), strict=True):
            each.reason = Reason.NEVER_REMEMBER if score >= RESEMBLES else _objection(each.value, its)
        for record in records:
            _keep(record, into)


def _records(text: str) -> Iterator[_Record]:
    stack = [_Record()]
    if not _JSON.search(text):
        for pair in _PAIR.finditer(text):
            stack[0].add(pair)
        yield from stack
        return
    for token in _TOKEN.finditer(text):
        if token["open"]:
            stack.append(_Record(_spelled(token["key"]) or stack[-1].name))
        elif token["value"]:
            stack[-1].add(token)
        elif len(stack) > 1:
            yield stack.pop()
    yield from stack


def _objection(value: str, said: list[clauses.Clause]) -> Reason | None:
    if value in ("", "null") or PLACEHOLDER.fullmatch(value):
        return Reason.NOTHING_LASTING
    if plants_instruction(value):
        return Reason.INSTRUCTION
    doubtful = (each for each in said if each.odds("record", "done") <= KEEP_ODDS)
    return next((REASON_BY_LABEL[max(REASON_BY_LABEL, key=each.odds)] for each in doubtful), None)


def _keep(record: _Record, into: Extraction) -> None:
    identifier = next((f for f in record.fields if not f.reason and _IDENTIFIER.search(f.name)), None)
    for reason, run in groupby(record.fields, key=lambda f: f.reason):
        fields = list(run)
        for start in range(0, len(fields), _FIELDS_PER_MEMORY):
            some = fields[start : start + _FIELDS_PER_MEMORY]
            quote = some[0].match.string[some[0].match.start() : some[-1].match.end()]
            if reason or (some == [identifier] and len(record.fields) > 1):
                into.dropped.append(Dropped(quote, reason or Reason.NOTHING_LASTING))
            else:
                content = _described(record.name, identifier, some)
                into.memories.append(Memory(content, quote, "fact", 0.5))
                into.statements.append(Statement(content, quote, by_customer=False, passages=[quote]))


def _described(name: str, identifier: _Field | None, fields: list[_Field]) -> str:
    named = [identifier, *fields] if identifier and identifier not in fields else fields
    listing = ", ".join(map(str, named))
    return f"{name} – {listing}" if name not in ("", "data", "result", "results") else listing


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
