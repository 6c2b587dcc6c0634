"""Bytes into text."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TextIO

from charset_normalizer import from_bytes

from memory_admin.files.importing.rows import UnreadableFile
from memory_admin.files.importing.wording import gettext as _

SAMPLE_BYTES = 2**20
# What Korean and Western programs save. Among all encodings, a short file is often taken for another.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp949", "cp1252"]


def head(file: IO[bytes], size: int) -> bytes:
    file.seek(0)
    return file.read(size)


def detect(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    return match.encoding if match else "utf_8"


def text_encoding(file: IO[bytes]) -> str:
    sample = head(file, SAMPLE_BYTES)
    # The sample must end on a whole character: in UTF-16 and -32 it does, and elsewhere a line does.
    return detect(sample if b"\0" in sample else sample + file.readline(SAMPLE_BYTES))


def json_encoding(file: IO[bytes]) -> str:
    return json.detect_encoding(head(file, 4))


@contextmanager
def decoded(
    file: IO[bytes], encoding: str, errors: str = "strict", newline: str | None = None
) -> Iterator[TextIO]:
    """The file from its start, without a byte order mark."""
    file.seek(0)
    text = io.TextIOWrapper(file, encoding=encoding, errors=errors, newline=newline)
    try:
        if text.read(1) != "\ufeff":
            text.seek(0)
        yield text
    except UnicodeError as error:
        cause = _("The file is not all %s text. Save it as UTF-8, or name its encoding.")
        raise UnreadableFile(cause % encoding) from error
    finally:
        # The wrapper would otherwise close the caller's file.
        if not file.closed:
            text.detach()
