import json
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from io import BufferedReader
from operator import itemgetter
from typing import IO

import click
from rich.console import Console
from rich.progress import Progress, TextColumn

from memory_admin.cli import options, output
from memory_admin.cli.client import Client, Failure, connect, path
from memory_admin.cli.spaces import hint_if_missing
from memory_admin.importing import jsonl, table
from memory_admin.importing.rows import Rejection, Row, UnreadableFile, chunks


@dataclass
class Upload:
    """One file on its way to the server, as one event."""

    client: Client
    space: str
    name: str
    # Rejections wait on disk, since every line of a large file may be one.
    rejections: IO[str]
    event: int | None = None
    outcomes: Counter[str] = field(default_factory=Counter)
    rejected: int = 0
    last_line: int = 0

    def send(self, chunk: list[Row | Rejection]) -> None:
        rejected = [asdict(row) for row in chunk if isinstance(row, Rejection)]
        if rows := [{"line": row.line, "fact": row.fact} for row in chunk if isinstance(row, Row)]:
            body = {"rows": rows, "event": self.event, "name": self.name}
            with hint_if_missing(self.space):
                answer = self.client.call("POST", path("spaces", self.space, "import"), body)
            self.event = self.event or answer["event"]
            self.outcomes += answer["outcomes"]
            rejected += answer["rejected"]
        self.rejections.writelines(f"{json.dumps(row)}\n" for row in sorted(rejected, key=itemgetter("line")))
        self.rejected += len(rejected)
        self.last_line = chunk[-1].line

    @property
    def rows(self) -> int:
        return self.outcomes.total() + self.rejected

    def report(self, as_json: bool) -> None:
        self.rejections.seek(0)
        rejections = map(json.loads, self.rejections)
        if as_json:
            output.stream_json("rejected", rejections, event=self.event, outcomes=self.outcomes)
            return
        for rejection in rejections:
            output.say(f"Line {rejection['line']}: {rejection['cause']}", err=True)
        counts = self.outcomes + Counter(rejected=self.rejected)
        totals = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items())
        changed = self.outcomes.total() > self.outcomes["seen"]
        output.report({"event": self.event if changed else None}, f"{self.name}: {totals}.", as_json=False)


def check_encoding(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    try:
        "a".encode(name or "utf-8")
    except LookupError as error:
        raise click.BadParameter(f"{name!r} is not a text encoding; try cp949 or cp1252.") from error
    return name


@click.command("import")
@click.argument("file", type=click.File("rb"))
@options.space
@click.option("--encoding", callback=check_encoding, help="For a file that is not Unicode, such as cp949.")
@options.as_json
def import_file(file: BufferedReader, space: str, encoding: str | None, as_json: bool) -> None:
    """Import facts, entities or triples from JSON Lines or CSV (- is standard input)."""
    name = click.format_filename(file.name, shorten=True)
    reader = table if name.lower().endswith((".csv", ".tsv")) else jsonl
    with tempfile.TemporaryFile("w+") as rejections:
        upload = Upload(connect(), space, name, rejections)
        try:
            with _progress(file) as show_progress:
                for chunk in chunks(reader.read(file, encoding)):
                    upload.send(chunk)
                    show_progress(upload.rows)
        except (Failure, UnreadableFile, KeyboardInterrupt) as error:
            cause = str(error) or "Interrupted."
            if upload.rows:
                upload.report(as_json)
                cause += f"\nStopped after line {upload.last_line}. Importing again skips what is already in."
            raise Failure(cause) from error
        if not upload.rows:
            raise Failure(f"{name} holds no rows.")
        upload.report(as_json)
    if upload.rejected:
        raise click.exceptions.Exit(1)


@contextmanager
def _progress(file: BufferedReader) -> Iterator[Callable[[int], None]]:
    """A bar that follows the position in the file. A pipe has none, so its bar only pulses."""
    console = Console(stderr=True)
    size = os.fstat(file.fileno()).st_size if file.seekable() else None
    columns = (*Progress.get_default_columns(), TextColumn("{task.fields[rows]:,} rows"))
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Importing", total=size, rows=0)
        yield lambda rows: bar.update(task, completed=file.tell() if size else 0, rows=rows)
