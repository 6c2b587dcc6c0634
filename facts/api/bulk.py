from typing import Any

from ninja import Router, Status

from facts.actions import consolidating, pruning
from facts.inputs import Selection
from spaces import values
from spaces.access import CURATORS, WRITERS, open_space
from spaces.api.base import ApiRequest, Counted, Started
from spaces.errors import Invalid
from spaces.models import Event

router = Router(tags=["Facts in bulk"])


class Expiry(Selection):
    dry_run: bool = False


def counted(event: Event) -> dict[str, int]:
    return {"count": event.detail["count"], "event": event.pk}


@router.post("/spaces/{slug}/expire", response=Counted)
def expire(request: ApiRequest, slug: str, body: Expiry) -> dict[str, Any]:
    """Expire the live facts that meet every condition. `before` is about when they were observed."""
    grant = open_space(request.auth, slug, WRITERS)
    if body.dry_run:
        return {"count": pruning.expiring(grant, body).count(), "event": None}
    return counted(pruning.expire_all(grant, body))


@router.post("/spaces/{slug}/exclude", response=Counted)
def exclude(request: ApiRequest, slug: str, body: Selection) -> dict[str, int]:
    grant = open_space(request.auth, slug, CURATORS)
    if body.is_everything:
        raise Invalid("Give `ids` or at least one condition.")
    return counted(pruning.exclude_all(grant, body))


@router.post("/spaces/{slug}/restore", response=Counted)
def restore(request: ApiRequest, slug: str, body: Selection) -> dict[str, int]:
    """Make facts live again. Give the `state` that they are in."""
    return counted(pruning.restore_all(open_space(request.auth, slug, CURATORS), body))


class Options(values.Input):
    dry_run: bool = False


@router.post("/spaces/{slug}/consolidate", response={202: Started})
def consolidate(request: ApiRequest, slug: str, body: Options | None = None) -> Status[dict[str, int]]:
    """The finished job's `result` has the counts and the `event` to undo."""
    job = consolidating.start(open_space(request.auth, slug, CURATORS), dry_run=bool(body and body.dry_run))
    return Status(202, {"job": job.pk})
