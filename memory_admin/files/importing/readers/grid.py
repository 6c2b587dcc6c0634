"""Rows of cells under a header, whether from CSV or from a workbook."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from memory_admin.files.importing.columns import Columns
from memory_admin.files.importing.rows import Rejection, Row, Rows, UnreadableFile
from memory_admin.files.importing.wording import gettext as _

Line = tuple[int, list[str]]
HEADER_WITHIN = 30
TOTAL = r"(?:grand ?|sub[ -]?)?totals?|sum|count|(?:총 ?합|[합총소누]) ?계|총합|총|계"
AMOUNT = r"[\W\d]*+(?:rows?|records?|items?|건|명|개|원)?\W*"


def likeness(cells: Sequence[str], columns: Columns) -> tuple[int, int]:
    """How much a line looks like the header: the names that are understood, then its width."""
    names = tuple(filter(None, cells))
    return sum(map(bool, columns.plan(names).values())), len(names)


def read(lines: Iterator[Line], columns: Columns) -> Rows:
    lines = (line for line in lines if any(line[1]))
    top = list(islice(lines, HEADER_WITHIN))
    if not top:
        return
    at = _find_header(top, columns)
    header = top[at][1]
    names = _distinct(header)
    owners = [index for index, name in enumerate(names) if columns.names_owner(name)]
    if not owners:
        _refuse_owner_in_title(top[:at], columns)
    for number, cells in chain(top[at + 1 :], lines):
        if cells == header:
            continue
        if _is_total(cells):
            yield Rejection(number, _("The row is a total of the other rows. Remove it."))
        elif any(cells[len(names) :]):
            yield Rejection(number, _("The row has more cells than the header. Is a separator unquoted?"))
        elif owners and len(cells) <= owners[-1]:
            yield Rejection(number, _("The row ends before the column that says whose it is."))
        else:
            yield Row(number, dict(zip_longest(names, cells[: len(names)], fillvalue="")))


def _is_total(cells: list[str]) -> bool:
    """A label such as “Total”, and nothing but amounts. With a sentence beside it, it is a customer's name."""
    label, *rest = (cell.casefold() for cell in cells if cell)
    is_label = re.fullmatch(rf"\W*+(?:{TOTAL})" + (r"\W*" if rest else AMOUNT), label)
    return bool(is_label) and all(re.fullmatch(AMOUNT, cell) for cell in rest)


def _find_header(top: list[Line], columns: Columns) -> int:
    scores = [likeness(cells, columns) for _number, cells in top]
    known = [score[0] for score in scores]
    best = known.index(max(known)) if any(known) else scores.index(max(scores))
    # A title is narrower than the header. A line as wide is the header itself, with names we do not know.
    wide_enough = max(scores[best][1], 2)
    return next((index for index in range(best) if scores[index][1] >= wide_enough), best)


def _distinct(header: list[str]) -> list[str]:
    return [
        name if name and name not in header[:index] else f"{name} #{index + 1}".lstrip()
        for index, name in enumerate(header)
    ]


def _refuse_owner_in_title(title: list[Line], columns: Columns) -> None:
    for number, cells in title:
        if any(columns.names_owner(re.split("[:=]", cell)[0]) for cell in cells if cell):
            cause = _("Line %d, above the header, seems to say whose facts these are. Move that to a column.")
            raise UnreadableFile(cause % number)
