import tempfile
from collections import Counter
from collections.abc import Callable
from typing import IO, Annotated, Any, Literal

from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from ninja import Field, Query, Router, Schema

from memory_admin.files.exporting import archive, dumping, framing, notes, spreadsheet
from memory_admin.files.exporting.contents import Contents
from memory_admin.files.exporting.snapshot import snapshot
from spaces import limits, values
from spaces.access import CURATORS, open_space
from spaces.api.base import ApiRequest, Scoped

router = Router(tags=["Files"])


class Export(Scoped):
    format: Literal["jsonl", "csv", "markdown"] = "jsonl"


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
    if export.format == "csv":
        return spooled(spreadsheet.write, contents, f"{slug}.csv", "text/csv; charset=utf-8")
    if export.format == "markdown":
        return spooled(notes.write, contents, f"{slug}.zip", "application/zip")
    headers = {"Content-Disposition": content_disposition_header(True, f"{slug}.jsonl")}
    return StreamingHttpResponse(dumping.stream(contents), content_type="application/jsonl", headers=headers)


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
