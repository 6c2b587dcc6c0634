"""JSON Lines: one fact a line, as a JSON object."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, TextIO

from memory_admin.importing.rows import MAX_ROW_BYTES, Rejection, Row, UnreadableFile

TOO_LONG = f"The line is longer than {MAX_ROW_BYTES // 1_000_000} MB."
# What the "surrogateescape" handler leaves in place of a byte that it cannot decode.
UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
DOCUMENT_START = re.compile(r"\[\s*(\{|$)|\{$")


def read(file: io.BufferedReader, encoding: str | None = None) -> Iterator[Row | Rejection]:
    """One result for each line that is not blank. Without `encoding`, the file is UTF-8, -16 or -32."""
    encoding = encoding or json.detect_encoding(file.peek(4)[:4])
    text = io.TextIOWrapper(file, encoding=encoding, errors="surrogateescape")
    started = False
    number = 0
    try:
        for number, line in enumerate(_lines(text), start=1):
            if line is None:
                yield Rejection(number, TOO_LONG)
            elif line.strip():
                if not started:
                    _refuse_document(number, line)
                started = True
                yield _row(number, line, encoding)
    except UnicodeError as error:
        raise UnreadableFile(f"From line {number + 1} on, the file is not all {encoding}: {error}") from error
    finally:
        # The wrapper would otherwise close the caller's file.
        if not file.closed:
            text.detach()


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


def _refuse_document(number: int, line: str) -> None:
    # Read line by line, a document would give up whichever of its parts happen to fit on one.
    if DOCUMENT_START.match(line.lstrip()):
        raise UnreadableFile(
            f"Line {number} starts a JSON array or an indented object, but JSON Lines has one whole object "
            "on each line. Convert an array with `jq -c '.[]'`, or indented objects with `jq -c .`"
        )


def _row(number: int, line: str, encoding: str) -> Row | Rejection:
    if UNDECODED_BYTE.search(line):
        return Rejection(
            number, f"The line is not {encoding} text. Save the file as UTF-8, or name its encoding."
        )
    try:
        fact = json.loads(line, object_pairs_hook=_unique_keys)
    except json.JSONDecodeError as error:
        return Rejection(number, f"The line is not JSON. {error.msg}: column {error.colno}.")
    except RecursionError:
        return Rejection(number, "The line is nested too deeply.")
    except ValueError as error:
        return Rejection(number, str(error))
    if not isinstance(fact, dict):
        return Rejection(number, 'The line is not a JSON object, such as {"content": "Prefers e-mail"}.')
    return _sendable(Row(number, fact))


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"The key {key[:80]!r} appears more than once.")
    return mapping


def _sendable(row: Row) -> Row | Rejection:
    try:
        return row if row.size <= MAX_ROW_BYTES else Rejection(row.line, TOO_LONG)
    except UnicodeEncodeError:
        return Rejection(row.line, "The line has half of a surrogate pair, as when an emoji is cut in two.")
    except ValueError:
        return Rejection(row.line, "The line has NaN or an infinite number, which JSON does not allow.")
