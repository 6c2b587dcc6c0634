import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from memory_admin.files.importing.rows import UnreadableFile
from memory_admin.files.importing.wording import gettext as _

HARMLESS_BYTES = 32 * 2**20
MAX_RATIO = 40
ENCRYPTED = 0x1


@contextmanager
def opened(file: IO[bytes]) -> Iterator[ZipFile]:
    """Refuses a bomb by its declared sizes, beyond which `zipfile` does not read."""
    size = file.seek(0, 2)
    try:
        with ZipFile(file) as archive:
            entries = archive.infolist()
            if sum(entry.file_size for entry in entries) > max(HARMLESS_BYTES, MAX_RATIO * size):
                raise UnreadableFile(_("The zip would unpack to more than %d times its size.") % MAX_RATIO)
            if any(entry.flag_bits & ENCRYPTED for entry in entries):
                raise UnreadableFile(_("The zip has a password. Pack it again without one."))
            # The other methods unpack a whole block at once, however large it turns out.
            if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
                raise UnreadableFile(_("The zip is not compressed with Deflate. Pack it again."))
            yield archive
    except (BadZipFile, EOFError, NotImplementedError, UnicodeError, zlib.error) as error:
        raise UnreadableFile(_("The file is a damaged zip or workbook: %s") % error) from error
