import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from memory_admin.cli import options
from memory_admin.cli.client import Failure, Json, connect
from memory_admin.files.exporting import framing
from memory_admin_client import path


@click.command()
@options.space
@click.option(
    "--format",
    "format_",
    type=click.Choice(["jsonl", "csv", "markdown"]),
    default="jsonl",
    show_default=True,
    help="jsonl is the archive that import restores; markdown is a zip of a wiki's notes.",
)
@options.scope_filter
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="The file to write.  [default: standard output]",
)
def export(space: str, format_: str, scope: Json | None, output: Path) -> None:
    """Export a space as JSON Lines, CSV or Markdown."""
    if format_ == "markdown" and str(output) == "-" and sys.stdout.isatty():
        raise click.UsageError("Markdown comes as a zip. Name a file with -o.")
    blocks = connect().download(path("spaces", space, "export"), {"format": format_, "scope": scope})
    with destination(output) as file:
        tail = b""
        for block in blocks:
            file.write(block)
            tail = (tail + block)[-framing.TAIL_BYTES :]
        if format_ == "jsonl" and not framing.ends_whole(tail):
            raise Failure(framing.CUT_OFF)


@contextmanager
def destination(output: Path) -> Iterator[IO[bytes]]:
    """A file is replaced only once all of it has arrived, so a failure leaves the last export whole."""
    if str(output) == "-":
        yield sys.stdout.buffer
        return
    try:
        if output.exists() and not output.is_file():  # A named pipe or a device must not be replaced.
            with output.open("wb") as file:
                yield file
            return
        target = output.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".export-") as folder:
            partial = Path(folder, target.name)
            partial.touch(0o600)
            with partial.open("wb") as file:
                yield file
            partial.replace(target)
    except OSError as error:
        raise Failure(f"{output} cannot be written: {error.strerror}.") from error
