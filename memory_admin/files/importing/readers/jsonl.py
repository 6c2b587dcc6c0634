"""JSON Lines: one fact a line, as a JSON object."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any, TextIO

from memory_admin.files.importing.readers.text import decoded, json_encoding
from memory_admin.files.importing.rows import MAX_ROW_BYTES, BadValue, Rejection, Row, Rows
from memory_admin.files.importing.wording import gettext as _

# What the "surrogateescape" handler leaves in place of a byte that it cannot decode.
UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


def read(file: IO[bytes], encoding: str = "") -> Rows:
    """One result for each line that is not blank. Without `encoding`, the file is UTF-8, -16 or -32."""
    encoding = encoding or json_encoding(file)
    with decoded(file, encoding, errors="surrogateescape") as text:
        for number, line in enumerate(_lines(text), start=1):
            if line is None:
                yield _too_long(number)
            elif line.strip():
                yield _row(number, line, encoding)


def _lines(text: TextIO) -> Iterator[str | None]:
    """Each line, or None for one that is too long to hold."""
    while line := text.readline(MAX_ROW_BYTES + 1):
        if len(line) <= MAX_ROW_BYTES:
            # Files that were joined together have a byte order mark at the start of each.
            yield line.removeprefix("\ufeff").rstrip()
            continue
        while line and not line.endswith("\n"):
            line = text.readline(MAX_ROW_BYTES)
        yield None


def _row(number: int, line: str, encoding: str) -> Row | Rejection:
    if UNDECODED_BYTE.search(line):
        cause = _("The line is not %s text. Save the file as UTF-8, or name its encoding.")
        return Rejection(number, cause % encoding)
    try:
        return record(number, json.loads(line, object_pairs_hook=_unique_keys))
    except json.JSONDecodeError as error:
        cause = _("The line is not JSON. %(cause)s: column %(column)d.")
        return Rejection(number, cause % {"cause": error.msg, "column": error.colno})
    except RecursionError:
        return Rejection(number, _("The line is nested too deeply."))
    except ValueError as error:
        return Rejection(number, str(error), getattr(error, "quote", ""))


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = Members()
    for key, value in pairs:
        mapping[key] = value
    return mapping


class Members(dict[str, Any]):
    """A JSON object as it is parsed. Letting a repeated key win could swap one customer for another."""

    def __setitem__(self, key: str, value: Any) -> None:
        if key in self:
            raise BadValue(_("A key appears more than once."), key)
        super().__setitem__(key, value)


def record(number: int, value: Any) -> Row | Rejection:
    if not isinstance(value, dict):
        return Rejection(number, _('This is not a JSON object, such as {"content": "Prefers e-mail"}.'))
    return sendable(Row(number, value))


def sendable(row: Row) -> Row | Rejection:
    try:
        return row if row.size <= MAX_ROW_BYTES else _too_long(row.line)
    except UnicodeEncodeError:
        return Rejection(row.line, _("The row has half of a surrogate pair, as when an emoji is cut in two."))
    except RecursionError:
        return Rejection(row.line, _("The row is nested too deeply."))
    except ValueError:
        return Rejection(row.line, _("The row has NaN or an infinite number, which JSON does not allow."))


def _too_long(number: int) -> Rejection:
    return Rejection(number, _("The row is longer than %d MB.") % (MAX_ROW_BYTES // 1_000_000))
