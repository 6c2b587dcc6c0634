"""Markdown notes: one file, a folder or a zip. A note's number in name order stands for its line."""

import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial
from io import FileIO
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import ZipInfo

from memory_admin.files.importing import cells
from memory_admin.files.importing.readers import front_matter, zips
from memory_admin.files.importing.readers.text import detect
from memory_admin.files.importing.rows import BadValue, Notice, Records, Rejection, Row
from memory_admin.files.importing.wording import gettext as _

SUFFIXES = (".md", ".markdown", ".txt")
MAX_NOTE_BYTES = 500_000
TITLE_CHARACTERS = 200
TITLES = {"title", "summary", "제목"}
HEADING = re.compile(r"#[ \t]+(.+)")
UTF8_NAME = 0x800

Entry = tuple[str, Callable[[], AbstractContextManager[IO[bytes]]]]


def read_folder(folder: Path, encoding: str) -> Records:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return read(((path.relative_to(folder).as_posix(), partial(FileIO, path)) for path in paths), encoding)


def read_zip(file: IO[bytes], encoding: str) -> Records:
    with zips.opened(file) as archive:
        entries = (entry for entry in archive.infolist() if not entry.is_dir())
        yield from read(((_name(entry), partial(archive.open, entry)) for entry in entries), encoding)


def read(entries: Iterable[Entry], encoding: str) -> Records:
    visible = sorted((entry for entry in entries if not _is_hidden(entry[0])), key=lambda entry: entry[0])
    notes = [entry for entry in visible if entry[0].lower().endswith(SUFFIXES)]
    left_out = len(visible) - len(notes)
    for number, (name, opener) in enumerate(notes, start=1):
        try:
            with opener() as file:
                text = _text(file, encoding)
            if text.strip():
                yield Row(number, _note(name, text), name)
            else:
                left_out += 1
        except BadValue as error:
            yield Rejection(number, str(error), f"{name} {error.quote}".strip())
        except OSError as error:
            yield Rejection(number, _("The file cannot be opened: %s.") % error.strerror, name)
    if left_out:
        yield Notice(_("Files left out, because they are empty or are not notes: %d.") % left_out)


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
    heading = HEADING.match(body)
    title = (heading[1].strip() if heading else PurePosixPath(name).stem)[:TITLE_CHARACTERS]
    if not body:
        # Its properties are all that it says, and a search reads only the text.
        body = "\n".join([title, *text.strip().splitlines()[1:-1]])
    fields = {
        f"metadata.{key}" if _is_only_a_property(key, value) else key: value
        for key, value in fields.items()
        if value not in (None, "") or key.casefold() not in (*TITLES, "kind")
    }
    given = {key.casefold() for key in fields}
    defaults = ({} if given & TITLES else {"title": title}) | ({} if "kind" in given else {"kind": "note"})
    return {"content": body} | fields | defaults


def _is_only_a_property(key: str, value: Any) -> bool:
    """It has the name of something that every note gets, but cannot be that."""
    if key.casefold() in TITLES:
        return type(value) not in (str, int, float) or len(str(value)) > TITLE_CHARACTERS
    if key.casefold() == "kind":
        return cells.convert("kind", value, "") not in cells.KINDS.values()
    return key.casefold() == "content"
