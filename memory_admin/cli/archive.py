"""Sends an archive to the server, a chunk at a time."""

import json
import os
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from operator import itemgetter
from typing import IO

import click
from rich.console import Console
from rich.progress import Progress

from memory_admin.cli import output
from memory_admin.cli.client import Client, Failure, path
from memory_admin.cli.spaces import hint_if_missing
from memory_admin.exporting import framing


@dataclass
class Transfer:
    client: Client
    space: str
    name: str
    # Rejections wait on disk, since every line of a large file may be one.
    rejections: IO[str]
    event: int | None = None
    changed: bool = False
    outcomes: Counter[str] = field(default_factory=Counter)
    rejected: int = 0

    def send(self, chunk: framing.Chunk) -> None:
        body = {"lines": chunk.lines, "event": self.event}
        with hint_if_missing(self.space):
            answer = self.client.call("POST", path("spaces", self.space, "import", "archive"), body)
        self.event, self.changed = answer["event"], answer["changed"]
        self.outcomes += answer["outcomes"]
        rejected = answer["rejected"] + [{"line": n, "cause": cause} for n, cause in chunk.unreadable.items()]
        self.rejections.writelines(
            f"{json.dumps(each)}\n" for each in sorted(rejected, key=itemgetter("line"))
        )
        self.rejected += len(rejected)

    def report(self, as_json: bool) -> None:
        self.rejections.seek(0)
        rejections = map(json.loads, self.rejections)
        if as_json:
            output.stream_json("rejected", rejections, event=self.event, outcomes=self.outcomes)
            return
        for rejection in rejections:
            output.say(f"Line {rejection['line']}: {rejection['cause']}", err=True)
        counts = self.outcomes + Counter(rejected=self.rejected)
        totals = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items()) or "it is empty"
        output.report(
            {"event": self.event if self.changed else None}, f"{self.name}: {totals}.", as_json=False
        )


def upload(client: Client, space: str, file: IO[bytes], as_json: bool) -> None:
    """Import the archive and report on it. Exits with 1 if a line was rejected."""
    name = click.format_filename(str(getattr(file, "name", "archive")), shorten=True)
    with tempfile.TemporaryFile("w+") as rejections:
        transfer = Transfer(client, space, name, rejections)
        try:
            send_all(transfer, file)
        except (Failure, framing.BadArchive, KeyboardInterrupt) as error:
            cause = str(error) or "Interrupted."
            if transfer.event:
                transfer.report(as_json)
                cause += "\nOnly a part is in. Importing again adds the rest."
            raise Failure(cause) from error
        transfer.report(as_json)
    if transfer.rejected:
        raise click.exceptions.Exit(1)


def send_all(transfer: Transfer, file: IO[bytes]) -> None:
    """The bar follows the position in the file. A pipe has none, so its bar only pulses."""
    size = file.seek(0, os.SEEK_END) if file.seekable() else None
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Importing", total=size)
        for chunk in framing.chunks(file):
            transfer.send(chunk)
            bar.update(task, completed=file.tell() if size else 0)
