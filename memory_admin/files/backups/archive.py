"""The file: a manifest, and a member for each table in COPY's binary format."""

import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import BaseModel

from memory_admin.server.errors import ServerError

MANIFEST = "manifest.json"
CHUNK_BYTES = 1 << 20


class Table(BaseModel):
    name: str
    columns: list[str]
    counters: dict[str, int]

    @property
    def member(self) -> str:
        return f"tables/{self.name}"


class Manifest(BaseModel):
    format: Literal["memory-admin backup 1"] = "memory-admin backup 1"
    created_at: datetime
    migrations: list[tuple[str, str]]
    tables: list[Table]


@contextmanager
def creating(path: Path) -> Iterator[ZipFile]:
    """The file appears whole or not at all, and only its owner can ever read it."""
    if path.exists() and not path.is_file():
        raise ServerError(f"{path} is not a regular file. Name the file to write.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                yield archive
            _sync(draft)
            draft.replace(path)
        _sync(path.parent)
    except OSError as error:
        raise ServerError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def verified(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    try:
        stream = path.open("rb")
    except OSError as error:
        raise ServerError(f"Cannot read {path}: {error.strerror}.") from error
    with stream:
        try:
            archive = ZipFile(stream)
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            for table in manifest.tables:
                # zipfile compares a member's checksum once it has been read to its end.
                for _chunk in chunks(archive, table):
                    pass
        except (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error) as error:
            raise ServerError(
                f"{path} is damaged, or is not a Memory Admin backup. Nothing was changed."
            ) from error
        yield archive, manifest


def chunks(archive: ZipFile, table: Table) -> Iterator[bytes]:
    with archive.open(table.member) as member:
        while chunk := member.read(CHUNK_BYTES):
            yield chunk


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
