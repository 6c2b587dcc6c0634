import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import click

from memory_admin.cli import archive, options, output
from memory_admin.cli.client import Failure
from memory_admin.cli.uploads import Upload, uploading
from memory_admin.files.importing import columns, dates, matching, sources
from memory_admin.files.importing.rows import Options, Rejection, Row, UnreadableFile, chunks


def check_encoding(ctx: click.Context, param: click.Parameter, name: str) -> str:
    try:
        "a".encode(name or "utf-8")
    except LookupError as error:
        raise click.BadParameter(f"{name!r} is not a text encoding; try cp949 or cp1252.") from error
    return name


def check_columns(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    chosen = {name.strip(): target.strip() for name, _, target in (each.rpartition("=") for each in given)}
    if not all(name and columns.is_target(target) for name, target in chosen.items()):
        targets = ", ".join((*columns.TARGETS, "scope.KEY", "metadata.KEY"))
        raise click.BadParameter(f"write it as NAME=TARGET, where TARGET is one of: {targets}.")
    return chosen


@click.command("import")
@click.argument("file", type=click.Path(exists=True, allow_dash=True, path_type=Path))
@options.space
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=check_columns,
    metavar="NAME=TARGET",
    help="What a column or field is: scope.customer, content, metadata, skip, …",
)
@click.option("--encoding", default="", callback=check_encoding, help="In place of the detected one.")
@click.option("--dates", type=click.Choice(list(dates.ORDERS)), help="The order in dates such as 01/02/2026.")
@click.option("--sheet", default="", help="For a workbook with several.")
@click.option("--allow-shared", is_flag=True, help="Import rows that lack an owner, as shared.")
@options.as_json
def import_file(file: Path, space: str, as_json: bool, **choices: Any) -> None:
    """Import CSV, Excel, JSON, a mem0 or MCP memory file, Markdown notes, or an export.

    FILE may be a folder of notes, or - for standard input.
    """
    chosen = Options(**choices | {"dates": choices["dates"] or ""})
    name = click.format_filename(file.resolve() if file.is_dir() else file, shorten=True)
    try:
        if file.is_dir():
            send(sources.open_folder(file, chosen), chosen, space, name, as_json)
            return
        with _rereadable(file) as stream:
            source = sources.open_file(stream, name, chosen)
            if source.format == sources.ARCHIVE:
                archive.send(stream, space, name, as_json)
            else:
                send(source, chosen, space, name, as_json)
    except UnreadableFile as error:
        raise Failure(output.printable(f"{name}: {error} Nothing was imported.")) from error


def send(source: sources.Source, chosen: Options, space: str, name: str, as_json: bool) -> None:
    survey = matching.survey(source, chosen)
    _explain(source, survey)
    unit = "Line" if source.has_lines else "Item"
    with uploading(space, name, as_json, unit) as upload, output.progress("Importing") as show_progress:
        upload.notices = _notices(survey)
        for chunk in chunks(matching.rows(source, chosen, survey)):
            _send_chunk(upload, chunk, source.format)
            show_progress(upload.outcomes.total() + upload.rejected, survey.rows)


def _send_chunk(upload: Upload, chunk: list[Row | Rejection], format: str) -> None:
    rejected = [row for row in chunk if isinstance(row, Rejection)]
    if rows := [{"line": row.line, "fact": row.fact} for row in chunk if isinstance(row, Row)]:
        # The log gets the format: a file's name may be a customer's, out of erasure's reach.
        answer = upload.send({"rows": rows, "name": format}, "import")
        upload.changed = upload.outcomes.total() > upload.outcomes["seen"]
        notes = {row.line: row.note for row in chunk if isinstance(row, Row)}
        rejected += [Rejection(**each, quote=notes[each["line"]]) for each in answer["rejected"]]
    causes = ((row.line, f"{row.cause} ({row.quote})" if row.quote else row.cause) for row in rejected)
    upload.end_chunk(chunk[-1].line, causes)


def _explain(source: sources.Source, survey: matching.Survey) -> None:
    """Nothing is guessed or left out unsaid."""
    if unknown := survey.named(None):
        raise UnreadableFile(
            f"Not understood: {', '.join(f'“{name}”' for name in unknown)}. Say what each is, as in "
            f'--column "{unknown[0]}=scope.customer" if it says whose fact it is, =content for the text, '
            "=metadata to keep it, or =skip."
        )
    if skipped := survey.named(columns.SKIP):
        output.say(f"Left out: {', '.join(skipped)}.", err=True)
    if source.encoding and not source.encoding.startswith("utf"):
        output.say(f"Read as {source.encoding}.", err=True)


def _notices(survey: matching.Survey) -> list[str]:
    kept = [f"Kept in metadata: {', '.join(survey.extra)}."] if survey.extra else []
    return kept + survey.notices


@contextmanager
def _rereadable(file: Path) -> Iterator[IO[bytes]]:
    """A file is checked whole before any of it is sent, so a pipe waits on disk."""
    if str(file) != "-" and file.is_file():
        with file.open("rb") as stream:
            yield stream
        return
    with click.open_file(file, "rb") as pipe, tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(pipe, copy)
        yield copy
