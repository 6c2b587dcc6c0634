"""What every reader yields, whatever the format of its file."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

MAX_ROW_BYTES = 3_000_000
CHUNK_ROWS = 200
# Leaves room, in a request of 4 MB, for the line numbers and the file's name.
CHUNK_BYTES = 3_900_000


class UnreadableFile(Exception):
    """Reading cannot go on. The message names the cause."""


class BadValue(ValueError):
    def __init__(self, cause: str, value: object = "") -> None:
        super().__init__(cause)
        self.quote = str(value)[:80]


@dataclass(frozen=True)
class Options:
    """What the user has said about a file. Whatever is left empty is worked out, or asked for."""

    columns: dict[str, str] = field(default_factory=dict)
    encoding: str = ""
    dates: str = ""
    sheet: str = ""
    allow_shared: bool = False


@dataclass(frozen=True)
class Row:
    line: int
    fact: dict[str, Any]
    note: str = ""  # Its file, in a folder or zip of notes.

    @cached_property
    def size(self) -> int:
        """Bytes as JSON. Raises ValueError if the fact holds a value that JSON cannot carry."""
        return len(json.dumps(self.fact, ensure_ascii=False, allow_nan=False).encode())


@dataclass(frozen=True)
class Rejection:
    """Reports keep `line` and `cause`. The `quote` may be a person's text, so it is shown and never stored."""

    line: int
    cause: str
    quote: str = ""


@dataclass(frozen=True)
class Notice:
    """About the file as a whole. Reports keep it, so it quotes nothing."""

    message: str


Rows = Iterator[Row | Rejection]
Records = Iterator[Row | Rejection | Notice]


def chunks(rows: Iterable[Row | Rejection]) -> Iterator[list[Row | Rejection]]:
    """The rows in order, in groups small enough for one request."""
    chunk: list[Row | Rejection] = []
    total = 0
    for row in rows:
        size = row.size if isinstance(row, Row) else 0
        if len(chunk) == CHUNK_ROWS or total + size > CHUNK_BYTES:
            yield chunk
            chunk, total = [], 0
        chunk.append(row)
        total += size
    if chunk:
        yield chunk
