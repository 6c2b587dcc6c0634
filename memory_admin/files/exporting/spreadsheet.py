"""Facts as CSV that a spreadsheet opens without running anything in it."""

import codecs
import csv
import json
from collections.abc import Iterator
from datetime import datetime
from typing import IO

from facts.models import Fact
from memory_admin.files.exporting.contents import Contents
from memory_admin.files.exporting.sharing import Sharing
from memory_admin.files.exporting.snapshot import ROWS
from memory_admin.files.importing.readers.table import FORMULA

FIELDS = (
    "content",
    "summary",
    "kind",
    "importance",
    "key",
    "run",
    "observed_at",
    "expires_at",
    "state",
    "times_written",
    "times_reused",
    "id",
)
OF_BRIEFINGS = ("sensitive", "matter", "due_on", "ends_on")


def write(contents: Contents, file: IO[bytes]) -> None:
    sharing = Sharing(contents)
    keys = sharing.keys
    table = csv.writer(codecs.getwriter("utf-8-sig")(file))
    scope = (f"scope.{key}" for key in keys)
    headings = (*FIELDS, *scope, "metadata", "subject", "relationship", "object", "shared", *OF_BRIEFINGS)
    table.writerow(map(cell, headings))
    for fact in contents.facts.select_related("edge__subject", "edge__object").iterator(ROWS):
        shared = "yes" if sharing.is_shared(fact.scope.labels) else None
        table.writerow(map(cell, (*values(fact, keys), shared, *briefed_by(fact))))


def values(fact: Fact, keys: list[str]) -> Iterator[object]:
    yield from (getattr(fact, name) for name in FIELDS)
    yield from map(fact.scope.labels.get, keys)
    yield json.dumps(fact.metadata, ensure_ascii=False) if fact.metadata else None
    edge = getattr(fact, "edge", None)
    yield from (edge.subject, edge.relationship, edge.object) if edge else (None, None, None)


def briefed_by(fact: Fact) -> tuple[object, ...]:
    """A matter that was closed is left out, or an import would open it again."""
    matter = (fact.matter, fact.due_on) if fact.is_open else (None, None)
    return "yes" if fact.sensitive else None, *matter, fact.ends_on


def cell(value: object) -> str:
    if value is None:
        return ""
    text = value.isoformat() if isinstance(value, datetime) else str(value)
    return f"'{text}" if FORMULA.match(text) else text
