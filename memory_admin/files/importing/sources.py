"""Tells a file's format from its first bytes and its name, and picks the reader."""

import json
from collections.abc import Callable
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from memory_admin.files.importing.columns import Columns
from memory_admin.files.importing.readers import (
    document,
    jsonl,
    knowledge_graph,
    mem0,
    notes,
    table,
    text,
    workbook,
    zips,
)
from memory_admin.files.importing.rows import MAX_ROW_BYTES, Options, Records, Row, UnreadableFile
from memory_admin.files.importing.wording import gettext as _

ARCHIVE = "Memory Admin archive"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
NOT_TEXT = (b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff", b"SQLite format")


@dataclass(frozen=True)
class Source:
    """Each call of `records` reads from the start. Only lines have line numbers: the rest are counted."""

    format: str
    records: Callable[[], Records]
    encoding: str = ""
    has_lines: bool = True

    @property
    def is_notes(self) -> bool:
        return self.format == "Markdown"


def open_folder(folder: Path, options: Options) -> Source:
    return Source("Markdown", partial(notes.read_folder, folder, options.encoding), has_lines=False)


def open_file(file: IO[bytes], name: str, options: Options) -> Source:
    start, columns = text.head(file, 16), Columns(options.columns)
    if start.startswith(OLD_OFFICE):
        raise UnreadableFile(_("This is an old .xls workbook, or has a password. Save it as .xlsx or CSV."))
    if start.startswith(NOT_TEXT):
        raise UnreadableFile(_("This is not CSV, Excel, JSON, Markdown or a zip of notes."))
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with zips.opened(file) as archive:
            if "xl/workbook.xml" in archive.namelist():
                return Source("Excel", partial(workbook.read, file, options.sheet, columns))
        return Source("Markdown", partial(notes.read_zip, file, options.encoding), has_lines=False)
    if name.lower().endswith((".md", ".markdown")):
        return Source("Markdown", partial(_one_note, file, name, options.encoding), has_lines=False)
    first = _first_line(file, options.encoding)
    is_table = name.lower().endswith((".csv", ".tsv"))
    if name.lower().endswith((".json", ".jsonl", ".ndjson")) or (first[:1] in ("{", "[") and not is_table):
        return _json(file, name, first, options.encoding)
    encoding = options.encoding or text.text_encoding(file)
    return Source("CSV", partial(table.read, file, encoding, columns), encoding)


def _one_note(file: IO[bytes], name: str, encoding: str) -> Records:
    file.seek(0)
    return notes.read([(name, lambda: nullcontext(file))], encoding)


def _first_line(file: IO[bytes], encoding: str) -> str:
    with text.decoded(file, encoding or text.json_encoding(file), errors="replace") as lines:
        return next(filter(None, map(str.strip, iter(partial(lines.readline, MAX_ROW_BYTES), ""))), "")


def _json(file: IO[bytes], name: str, first_line: str, encoding: str) -> Source:
    first = _object(first_line)
    source = Source("JSON Lines", partial(jsonl.read, file, encoding))
    if first and "memory_admin_archive" in first:
        return replace(source, format=ARCHIVE)
    if first is not None:
        is_document = any(isinstance(first.get(key), list) for key in document.LISTS)
    else:
        is_named = name.lower().endswith(".json")
        is_document = first_line == "{" or first_line[:1] == "[" or (is_named and bool(first_line))
    if is_document:
        source = Source("JSON", partial(document.read, file, encoding), has_lines=False)
    if knowledge_graph.is_part(sample := _first_record(source)):
        return replace(source, format="MCP memory", records=partial(knowledge_graph.read, source.records))
    if "memory" in sample:
        return replace(source, records=partial(mem0.read, source.records))
    return source


def _object(line: str) -> dict[str, Any] | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _first_record(source: Source) -> dict[str, Any]:
    with closing(source.records()) as records:  # type: ignore[type-var]
        return next((row.fact for row in records if isinstance(row, Row)), {})
