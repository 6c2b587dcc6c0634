"""A wiki's live notes as a zip of Markdown files."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import yaml
from django.utils.text import slugify
from django.utils.translation import gettext as _

from facts.models import Fact
from memory_admin.files.exporting.contents import Contents
from memory_admin.files.exporting.sharing import Sharing
from memory_admin.files.exporting.snapshot import ROWS
from spaces.errors import Invalid
from spaces.models import Space

NAME_CHARACTERS = 50  # At four bytes each, within the 255 that file systems allow.


def write(contents: Contents, file: IO[bytes]) -> None:
    if contents.space.form != Space.Form.WIKI:
        raise Invalid(_("format: only a wiki exports as Markdown. Use jsonl or csv."))
    sharing = Sharing(contents)
    with ZipFile(file, "w", ZIP_DEFLATED) as folder:
        for note in contents.facts.live().iterator(ROWS):
            folder.writestr(file_name(note), markdown(note, sharing.is_shared(note.scope.labels)))


def file_name(note: Fact) -> str:
    """The id sets apart titles that differ only in case, and keeps clear of names such as CON."""
    return f"{slugify(note.summary, allow_unicode=True)[:NAME_CHARACTERS] or 'note'}-{note.pk}.md"


def markdown(note: Fact, is_shared: bool) -> str:
    fields = {
        "title": note.summary,
        "scope": note.scope.labels,
        **({"shared": True} if is_shared else {}),
        "importance": note.importance,
        "metadata": note.metadata,
    }
    return f"---\n{yaml.safe_dump(fields, allow_unicode=True, sort_keys=False)}---\n\n{note.content}\n"
