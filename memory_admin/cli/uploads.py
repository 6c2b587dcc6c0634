"""One file on its way to the server, a chunk at a time, as one event."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import itemgetter
from typing import IO, Any

import click

from memory_admin.cli import output
from memory_admin.cli.client import Client, Failure, connect
from memory_admin.cli.spaces import hint_if_missing
from memory_admin.files.exporting.framing import BadArchive
from memory_admin.files.importing.rows import UnreadableFile
from memory_admin_client import path


@dataclass
class Upload:
    client: Client
    space: str
    name: str
    unit: str
    # Rejections wait on disk, since every line of a large file may be one.
    rejections: IO[str]
    event: int | None = None
    changed: bool = False
    outcomes: Counter[str] = field(default_factory=Counter)
    rejected: int = 0
    last_line: int = 0
    notices: list[str] = field(default_factory=list)

    def send(self, body: dict[str, Any], *call: str) -> dict[str, Any]:
        with hint_if_missing(self.space):
            answer = self.client.call("POST", path("spaces", self.space, *call), body | {"event": self.event})
        self.event = answer["event"]
        self.outcomes += answer["outcomes"]
        return answer

    def end_chunk(self, last_line: int, rejected: Iterable[tuple[int, str]]) -> None:
        for line, cause in sorted(rejected, key=itemgetter(0)):
            print(json.dumps({"line": line, "cause": cause}), file=self.rejections)
            self.rejected += 1
        self.last_line = last_line

    def report(self, as_json: bool) -> None:
        self.rejections.seek(0)
        rejections = map(json.loads, self.rejections)
        for notice in self.notices:
            output.say(notice, err=True)
        if as_json:
            output.stream_json(
                "rejected", rejections, event=self.event, outcomes=self.outcomes, notices=self.notices
            )
            return
        for rejection in rejections:
            output.say(f"{self.unit} {rejection['line']}: {rejection['cause']}", err=True)
        counts = self.outcomes + Counter(rejected=self.rejected)
        totals = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items()) or "it is empty"
        event = self.event if self.changed else None
        output.report({"event": event}, f"{self.name}: {totals}.", as_json=False)


@contextmanager
def uploading(space: str, name: str, as_json: bool, unit: str = "Line") -> Iterator[Upload]:
    """Reports what went in, also after a failure. Exits with 1 if a row was rejected."""
    with tempfile.TemporaryFile("w+") as rejections:
        upload = Upload(connect(), space, name, unit, rejections)
        try:
            yield upload
        except (Failure, UnreadableFile, BadArchive, KeyboardInterrupt) as error:
            cause = str(error) or "Interrupted."
            if upload.last_line:
                upload.report(as_json)
                cause += f"\nStopped after {unit.lower()} {upload.last_line}."
                cause += " Importing again skips what is already in."
            raise Failure(cause) from error
        upload.report(as_json)
    if upload.rejected:
        raise click.exceptions.Exit(1)
