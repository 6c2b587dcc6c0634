"""CSV with a header row."""

import csv
import io
from collections.abc import Iterator

from memory_admin.importing.rows import Rejection, Row, UnreadableFile


def read(file: io.BufferedReader, encoding: str | None = None) -> Iterator[Row | Rejection]:
    text = io.TextIOWrapper(file, encoding=encoding or "utf-8-sig", newline="")
    try:
        first = text.readline()
        delimiter = max(",;\t|", key=first.count)
        header = [name.strip().lower() for name in next(csv.reader([first], delimiter=delimiter), [])]
        reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True)
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                yield Rejection(reader.line_num + 1, "The row has more cells than the header.")
            elif fact := {
                name: cell.strip() for name, cell in zip(header, cells, strict=False) if cell.strip()
            }:
                yield Row(reader.line_num + 1, fact)
    except (UnicodeError, csv.Error) as error:
        raise UnreadableFile(f"The file cannot be read as CSV in {text.encoding}: {error}") from error
    finally:
        if not file.closed:
            text.detach()
