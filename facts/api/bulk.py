from typing import Annotated, Any

from ninja import Field, Router, Schema

from facts.actions import pruning
from facts.actions.importing import Imported, import_rows
from facts.drafts import Selection
from spaces import limits, values
from spaces.access import CURATORS, WRITERS, open_space
from spaces.api.base import Call, Counted
from spaces.errors import Invalid
from spaces.models import Event

router = Router(tags=["Facts in bulk"])


class Expiry(Selection):
    dry_run: bool = False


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


def counted(event: Event) -> dict[str, int]:
    return {"count": event.detail["count"], "event": event.pk}


@router.post("/spaces/{slug}/expire", response=Counted)
def expire(request: Call, slug: str, body: Expiry) -> dict[str, Any]:
    """Expire the live facts that meet every condition. `before` is about when they were observed."""
    grant = open_space(request.auth, slug, WRITERS)
    if body.dry_run:
        return {"count": pruning.expiring(grant, body).count(), "event": None}
    return counted(pruning.expire_all(grant, body))


@router.post("/spaces/{slug}/exclude", response=Counted)
def exclude(request: Call, slug: str, body: Selection) -> dict[str, int]:
    grant = open_space(request.auth, slug, CURATORS)
    if body.is_everything:
        raise Invalid("Give `ids` or at least one condition.")
    return counted(pruning.exclude_all(grant, body))


@router.post("/spaces/{slug}/restore", response=Counted)
def restore(request: Call, slug: str, body: Selection) -> dict[str, int]:
    """Make facts live again. Give the `state` that they are in."""
    return counted(pruning.restore_all(open_space(request.auth, slug, CURATORS), body))


@router.post("/spaces/{slug}/import", response=ImportOut)
def import_chunk(request: Call, slug: str, body: Chunk) -> Imported:
    """One chunk of a file. Bad rows are reported, and rows seen before change nothing."""
    grant = open_space(request.auth, slug, WRITERS)
    return import_rows(grant, ((row.line, row.fact) for row in body.rows), body.event, body.name)
