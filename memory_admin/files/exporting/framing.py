"""An archive's first and last line, and the chunks between them. The command line uses this without Django."""

import codecs
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import IO

MARK = "memory_admin_archive"
VERSION = 1
END = b'{"record":"end"}'
CUT_OFF = "The archive is cut off: its last line is missing. Export it again."

CHUNK_LINES = 200
CHUNK_BYTES = 4_000_000
# Quoted as a JSON string a line may double, and must still fit in a request.
LINE_BYTES = 8_000_000
TAIL_BYTES = 256


class BadArchive(Exception):
    """Reading cannot go on. The message names the cause."""


@dataclass
class Chunk:
    lines: dict[int, str] = field(default_factory=dict)
    unreadable: dict[int, str] = field(default_factory=dict)  # The cause, by line.
    size: int = 0

    def add(self, number: int, line: bytes) -> None:
        if len(line) > LINE_BYTES:
            self.unreadable[number] = f"The line is longer than {LINE_BYTES:,} bytes."
            return
        try:
            self.lines[number] = line.decode()
        except UnicodeDecodeError:
            self.unreadable[number] = "The line is not UTF-8."
        self.size += len(line)

    def has_room_for(self, line: bytes) -> bool:
        count = len(self.lines) + len(self.unreadable)
        return not count or (count < CHUNK_LINES and self.size + len(line) <= CHUNK_BYTES)


def is_end(line: bytes) -> bool:
    return len(line) < TAIL_BYTES and b"".join(line.split()) == END


def ends_whole(tail: bytes) -> bool:
    return is_end(tail.rstrip().rpartition(b"\n")[2])


def check_header(line: bytes) -> None:
    try:
        version = json.loads(line.removeprefix(codecs.BOM_UTF8))[MARK]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BadArchive(f"This is not an archive: its first line has no {MARK}.") from None
    if version != VERSION:
        raise BadArchive(f"The archive has format {version!r}, and this version reads format {VERSION}.")


def read_lines(file: IO[bytes]) -> Iterator[bytes]:
    """Of a line that is too long, only enough to tell so."""
    read = partial(file.readline, LINE_BYTES + 1)
    for line in iter(read, b""):
        rest = line
        while len(rest) > LINE_BYTES and not rest.endswith(b"\n"):
            rest = read()
        yield line


def check_whole(file: IO[bytes]) -> None:
    position = file.tell()
    file.seek(max(file.seek(0, os.SEEK_END) - TAIL_BYTES, 0))
    if not ends_whole(file.read()):
        raise BadArchive(CUT_OFF)
    file.seek(position)


def chunks(file: IO[bytes]) -> Iterator[Chunk]:
    """At least one. A cut-off file is refused before the first."""
    file.seek(0)
    lines = read_lines(file)
    check_header(next(lines, b""))
    check_whole(file)
    chunk = Chunk()
    for number, line in enumerate(lines, 2):
        if not line.strip() or is_end(line):
            continue
        if not chunk.has_room_for(line):
            yield chunk
            chunk = Chunk()
        chunk.add(number, line)
    yield chunk
