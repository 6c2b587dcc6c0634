"""One sheet of an Excel workbook, with each cell as Excel shows it."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO, Any

from memory_admin.files.importing.columns import Columns
from memory_admin.files.importing.readers import grid, zips
from memory_admin.files.importing.rows import Rejection, Row, Rows, UnreadableFile
from memory_admin.files.importing.wording import gettext as _

ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"}
MAX_ROWS = 2**20


def read(file: IO[bytes], sheet: str, columns: Columns) -> Rows:
    with _opened(file) as book:
        filled = {each.title: each for each in book.worksheets if any(any(c) for _n, c in _lines(each))}
        if sheet not in filled and (sheet or len(filled) > 1):
            raise UnreadableFile(_("Name the sheet to import: %s.") % ", ".join(filled))
        for title in [sheet] if sheet else filled:
            for row in grid.read(_lines(filled[title]), columns):
                if isinstance(row, Row) and (errors := ERRORS.intersection(row.fact.values())):
                    yield Rejection(row.line, _("A cell holds the error %s.") % min(errors))
                else:
                    yield row


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[Any]:
    from openpyxl import load_workbook  # noqa: PLC0415 (it loads numpy, and client commands must start fast)

    with zips.opened(file):
        try:
            with closing(load_workbook(file, read_only=True, data_only=True)) as book:
                yield book
        # openpyxl has no error of its own for a broken part; XML parsers raise SyntaxError.
        except (LookupError, OSError, SyntaxError, TypeError, ValueError) as error:
            raise UnreadableFile(_("The file is a damaged zip or workbook: %s") % error) from error


def _lines(sheet: Any) -> Iterator[grid.Line]:
    # Some programs declare a smaller range than they fill.
    sheet.reset_dimensions()
    width = 0
    for number, cells in zip(range(1, MAX_ROWS + 1), sheet.iter_rows(), strict=False):
        width = max(width, len(cells))
        yield number, [_shown(cell) for cell in cells] + [""] * (width - len(cells))


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and re.fullmatch("0+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else str(value).strip()
