"""One sheet of an Excel workbook, with each cell as Excel shows it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO, Any

from memory_admin.files.importing.cells import SPREADSHEET_ERRORS
from memory_admin.files.importing.columns import Columns
from memory_admin.files.importing.readers import cell_formats, grid, zips
from memory_admin.files.importing.rows import Rejection, Row, Rows, UnreadableFile
from memory_admin.files.importing.wording import gettext as _

LAST_COLUMN = 1_000


def read(file: IO[bytes], sheet: str, columns: Columns) -> Rows:
    with _opened(file) as book:
        filled = {each.title: each for each in book.worksheets if any(_lines(each))}
        if sheet not in filled and (sheet or len(filled) > 1):
            raise UnreadableFile(_("Name the sheet to import: %s.") % ", ".join(filled))
        for title in [sheet] if sheet else filled:
            for row in grid.read(_lines(filled[title]), columns):
                if isinstance(row, Row) and (errors := SPREADSHEET_ERRORS.intersection(row.fact.values())):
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
    """The rows that hold a value. A cell that has only a colour or a border costs nothing."""
    width = 0
    for number, cells in _stored_rows(sheet):
        shown = {
            cell.column: text
            for cell in cells
            if (text := cell_formats.shown(cell.value, cell.number_format))
        }
        if shown:
            if (width := max(width, *shown)) > LAST_COLUMN:
                raise UnreadableFile(
                    _("Line %d has a value far to the right of the table. Remove it.") % number
                )
            yield number, [shown.get(column, "") for column in range(1, width + 1)]


def _stored_rows(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    """openpyxl's `iter_rows` makes up every cell between those in the file, so this uses the parser beneath it."""
    from openpyxl.cell.read_only import ReadOnlyCell  # noqa: PLC0415
    from openpyxl.worksheet._reader import WorkSheetParser  # noqa: PLC0415

    book = sheet.parent
    dates = {
        "epoch": book.epoch,
        "date_formats": book._date_formats,
        "timedelta_formats": book._timedelta_formats,
    }
    with sheet._get_source() as source:
        for number, cells in WorkSheetParser(source, sheet._shared_strings, data_only=True, **dates).parse():
            yield number, [ReadOnlyCell(sheet, **cell) for cell in cells if cell["value"] is not None]
