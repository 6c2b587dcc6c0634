from typing import Annotated, Any

from ninja import Field, Router, Schema

from memory_admin.files.importing.loading import Imported, import_rows
from spaces import limits, values
from spaces.access import WRITERS, open_space
from spaces.api.base import ApiRequest

router = Router(tags=["Files"])


class Row(values.Input):
    line: int
    fact: Any


class Chunk(values.Input):
    rows: Annotated[list[Row], Field(max_length=limits.BATCH_FACTS)]
    event: Annotated[values.RowId | None, Field(description="What the import's first chunk returned.")] = None
    name: values.Line = ""


class Rejection(Schema):
    line: int
    cause: str


class ImportOut(Schema):
    event: int
    outcomes: dict[str, int]
    rejected: list[Rejection]


@router.post("/spaces/{slug}/import", response=ImportOut)
def import_chunk(request: ApiRequest, slug: str, body: Chunk) -> Imported:
    """One chunk of a file. Bad rows are reported, and rows seen before change nothing."""
    grant = open_space(request.auth, slug, WRITERS)
    return import_rows(grant, ((row.line, row.fact) for row in body.rows), body.event, body.name)
