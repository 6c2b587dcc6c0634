"""CSV and its kin, with any of the usual separators."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

from memory_admin.files.importing.columns import Columns
from memory_admin.files.importing.readers import grid
from memory_admin.files.importing.readers.text import decoded
from memory_admin.files.importing.rows import MAX_ROW_BYTES, Rows, UnreadableFile
from memory_admin.files.importing.wording import gettext as _

SEPARATORS = ",;\t|"
# Exports put an apostrophe before such a cell, and import takes one off, so one that has some gets another.
FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r\n])")
EXPORT_COLUMN = "times_written"

csv.field_size_limit(MAX_ROW_BYTES)


def read(file: IO[bytes], encoding: str, columns: Columns) -> Rows:
    with decoded(file, encoding, newline="") as text:
        top = list(islice(text, 2 * grid.HEADER_WITHIN))
        separator = max(SEPARATORS, key=lambda each: _best_header(top, each, columns))
        # In our own export every space and line ending is meant. Elsewhere they are padding.
        is_exact = any(EXPORT_COLUMN in line.split(separator) for line in top[:1])
        yield from grid.read(_lines(chain(top, text), separator, is_exact=is_exact), columns)


def _best_header(top: list[str], separator: str, columns: Columns) -> tuple[int, int]:
    lines = (cells for _number, cells in _lines(top, separator, strict=False))
    return max((grid.likeness(cells, columns) for cells in lines), default=(0, 0))


def _lines(
    text: Iterable[str], separator: str, strict: bool = True, is_exact: bool = False
) -> Iterator[grid.Line]:
    # Strict, or a quote that is never closed would swallow the rows after it, other customers' too.
    reader = csv.reader(text, delimiter=separator, skipinitialspace=not is_exact, strict=strict)
    start = 1
    try:
        for cells in reader:
            yield start, list(map(_unguarded if is_exact else _tidied, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        cause = _("Line %(line)d cannot be read as CSV; check its quotes (%(cause)s).")
        raise UnreadableFile(cause % {"line": start, "cause": error}) from error


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def _tidied(cell: str) -> str:
    return _unguarded(re.sub("\r\n?", "\n", cell).strip()).strip()
