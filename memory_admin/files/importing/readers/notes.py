"""Markdown notes: one file, a folder or a zip. A note's number in name order stands for its line."""

import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial
from io import FileIO
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import ZipInfo

from memory_admin.files.importing.readers import front_matter, zips
from memory_admin.files.importing.readers.text import detect
from memory_admin.files.importing.rows import BadValue, Rejection, Row, Rows
from memory_admin.files.importing.wording import gettext as _

SUFFIXES = (".md", ".markdown", ".txt")
MAX_NOTE_BYTES = 500_000
TITLE_CHARACTERS = 200
HEADING = re.compile(r"#[ \t]+(.+)")
UTF8_NAME = 0x800

Entry = tuple[str, Callable[[], AbstractContextManager[IO[bytes]]]]


def read_folder(folder: Path, encoding: str) -> Rows:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return read(((path.relative_to(folder).as_posix(), partial(FileIO, path)) for path in paths), encoding)


def read_zip(file: IO[bytes], encoding: str) -> Rows:
    with zips.opened(file) as archive:
        entries = (entry for entry in archive.infolist() if not entry.is_dir())
        yield from read(((_name(entry), partial(archive.open, entry)) for entry in entries), encoding)


def read(entries: Iterable[Entry], encoding: str) -> Rows:
    visible = sorted((entry for entry in entries if not _is_hidden(entry[0])), key=lambda entry: entry[0])
    for number, (name, opener) in enumerate(visible, start=1):
        try:
            if not name.lower().endswith(SUFFIXES):
                raise BadValue(_("The file is not a Markdown note."))
            with opener() as file:
                yield Row(number, _note(name, _text(file, encoding)), name)
        except BadValue as error:
            yield Rejection(number, str(error), f"{name} {error.quote}".strip())
        except OSError as error:
            yield Rejection(number, _("The file cannot be opened: %s.") % error.strerror, name)


def _name(entry: ZipInfo) -> str:
    """Unless a name is flagged as UTF-8, `zipfile` takes it for DOS text."""
    if entry.flag_bits & UTF8_NAME or entry.filename.isascii():
        return entry.filename
    data = entry.filename.encode("cp437", errors="replace")
    return data.decode(detect(data), errors="replace")


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != ".." for part in PurePosixPath(name).parts)


def _text(file: IO[bytes], encoding: str) -> str:
    if len(data := file.read(MAX_NOTE_BYTES + 1)) > MAX_NOTE_BYTES:
        raise BadValue(_("The note is larger than %d kB.") % (MAX_NOTE_BYTES // 1000))
    encoding = encoding or detect(data)
    try:
        return re.sub("\r\n?", "\n", data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeError as error:
        cause = _("The file is not all %s text. Save it as UTF-8, or name its encoding.")
        raise BadValue(cause % encoding) from error


def _note(name: str, text: str) -> dict[str, Any]:
    fields, body = front_matter.split(text)
    body = body.lstrip("\n").rstrip()
    given = {key.casefold() for key in fields}
    if "content" in given:
        raise BadValue(_("The front matter has a `content`, but that is the note's text."))
    if not given & {"title", "summary", "제목"}:
        heading = HEADING.match(body)
        fields["title"] = (heading[1].strip() if heading else PurePosixPath(name).stem)[:TITLE_CHARACTERS]
    return {"content": body} | fields | ({} if "kind" in given else {"kind": "note"})
