"""The workspace log as a file, newest first. It is read a page at a time, so it holds no transaction open."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from pydantic_core import to_json

from memory_admin.files.exporting.spreadsheet import cell
from spaces.models import Event
from spaces.paging import paginate
from spaces.queries.events import as_json

EVENTS_AT_ONCE = 1_000
COLUMNS = ("id", "created_at", "verb", "actor", "about", "scope", "run", "undone", "detail")


def as_jsonl(events: QuerySet[Event]) -> Iterator[bytes]:
    for page in pages(events):
        yield b"".join(to_json(event) + b"\n" for event in page)


def as_csv(events: QuerySet[Event]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + csv_lines([COLUMNS])
    for page in pages(events):
        flat = (event | {"about": event["detail"].get("about")} for event in page)
        yield csv_lines([event[name] for name in COLUMNS] for event in flat)


def pages(events: QuerySet[Event]) -> Iterator[list[dict[str, Any]]]:
    cursor = None
    while True:
        page = paginate(events, cursor, EVENTS_AT_ONCE).map(as_json)
        yield page.items
        if not (cursor := page.next):
            return


def csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    table = csv.writer(text := io.StringIO())
    for row in rows:
        table.writerow(cell(to_json(value).decode() if isinstance(value, dict) else value) for value in row)
    return text.getvalue().encode()
