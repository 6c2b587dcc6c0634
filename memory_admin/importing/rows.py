"""What every reader yields, whatever the format of its file."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

MAX_ROW_BYTES = 3_000_000
CHUNK_ROWS = 200
# Leaves room, in a request of 4 MB, for the line numbers and the file's name.
CHUNK_BYTES = 3_900_000


class UnreadableFile(Exception):
    """Reading cannot go on. The message names the cause."""


@dataclass(frozen=True)
class Row:
    line: int
    fact: dict[str, Any]

    @cached_property
    def size(self) -> int:
        """Bytes as JSON. Raises ValueError if the fact holds a value that JSON cannot carry."""
        return len(json.dumps(self.fact, ensure_ascii=False, allow_nan=False).encode())


@dataclass(frozen=True)
class Rejection:
    line: int
    cause: str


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
