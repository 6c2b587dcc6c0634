"""Sends an archive to the server, a chunk at a time."""

import os
from typing import IO

from memory_admin.cli import output
from memory_admin.cli.uploads import uploading
from memory_admin.files.exporting import framing


def send(file: IO[bytes], space: str, name: str, as_json: bool) -> None:
    size = file.seek(0, os.SEEK_END)
    with uploading(space, name, as_json) as upload, output.progress("Importing") as show_progress:
        for chunk in framing.chunks(file):
            answer = upload.send({"lines": chunk.lines}, "import", "archive")
            upload.changed = answer["changed"]
            rejected = {each["line"]: each["cause"] for each in answer["rejected"]} | chunk.unreadable
            upload.end_chunk(max(chunk.lines | chunk.unreadable, default=1), rejected.items())
            show_progress(file.tell(), size)
