import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from typing import IO, Annotated, Any, Literal

from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from ninja import Field, Query, Router, Schema

from customers.actions.audit import customer_pointer
from memory_admin.files.exporting import archive, dumping, framing, log, notes, spreadsheet
from memory_admin.files.exporting.contents import Contents
from memory_admin.files.exporting.snapshot import snapshot
from spaces import limits, values
from spaces.access import CURATORS, open_space
from spaces.api.base import ApiRequest, Scoped
from spaces.api.events import WorkspaceFilters
from spaces.journal import note
from spaces.queries.events import workspace_log

router = Router(tags=["Files"])
CSV, JSONL = "text/csv; charset=utf-8", "application/jsonl"


class Export(Scoped):
    format: Literal["jsonl", "csv", "markdown"] = "jsonl"


class LogExport(WorkspaceFilters):
    format: Literal["jsonl", "csv"] = "jsonl"


class ArchiveChunk(values.Input):
    lines: Annotated[
        dict[values.RowId, str], Field(max_length=limits.BATCH_FACTS, description="Their text, by number.")
    ]
    event: Annotated[values.RowId | None, Field(description="What the first chunk returned.")] = None


class RejectedLine(Schema):
    line: int
    cause: str


class ArchiveOut(Schema):
    event: int
    changed: bool
    outcomes: dict[str, int]
    rejected: list[RejectedLine]


@router.get("/spaces/{slug}/export")
def export_space(request: ApiRequest, slug: str, export: Query[Export]) -> HttpResponseBase:
    """The space as a file: an archive in JSON Lines, CSV, or a wiki's notes as a zip of Markdown."""
    contents = Contents(open_space(request.auth, slug, CURATORS), export.labels)
    response: HttpResponseBase
    if export.format == "csv":
        response = spooled(spreadsheet.write, contents, f"{slug}.csv", CSV)
    elif export.format == "markdown":
        response = spooled(notes.write, contents, f"{slug}.zip", "application/zip")
    else:
        response = streamed(dumping.stream(contents), f"{slug}.jsonl", JSONL)
    customer = customer_pointer(export.labels["customer"]) if "customer" in export.labels else {}
    note(request.auth, "export_space", slug=slug, format=export.format, whole=not export.labels, **customer)
    return response


@router.get("/events/export", tags=["Log"])
def export_log(request: ApiRequest, export: Query[LogExport]) -> HttpResponseBase:
    """Every event of the workspace's log that meets the filters, newest first."""
    events = workspace_log(request.auth, **export.conditions)
    note(request.auth, "export_log", format=export.format, whole=not any(export.conditions.values()))
    if export.format == "csv":
        return streamed(log.as_csv(events), "workspace-log.csv", CSV)
    return streamed(log.as_jsonl(events), "workspace-log.jsonl", JSONL)


def streamed(chunks: Iterator[bytes], name: str, content_type: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(chunks, content_type=content_type, headers=headers)


def spooled(
    write: Callable[[Contents, IO[bytes]], None], contents: Contents, name: str, content_type: str
) -> FileResponse:
    """These formats have no last line to miss. Written to disk first, they are sent with their length."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        with snapshot():
            write(contents, file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)


@router.post("/spaces/{slug}/import/archive", response=ArchiveOut)
def import_archive_chunk(request: ApiRequest, slug: str, body: ArchiveChunk) -> dict[str, Any]:
    """Some of an archive's lines, in order, without its first and last. Bad lines are reported."""
    grant = open_space(request.auth, slug, CURATORS)
    event = archive.import_event(grant, body.event)
    before = Counter(event.detail["outcomes"])
    rejected = archive.load_chunk(grant, event, framing.Chunk(body.lines))
    outcomes = Counter(event.detail["outcomes"]) - before
    return {"event": event.pk, "changed": event.undoable, "outcomes": outcomes, "rejected": rejected}
