from typing import Any

from ninja import Router

from facts.actions import pruning
from facts.drafts import Selection
from spaces.access import CURATORS, WRITERS, open_space
from spaces.api.base import Call, Counted
from spaces.errors import Invalid
from spaces.models import Event

router = Router(tags=["Facts in bulk"])


class Expiry(Selection):
    dry_run: bool = False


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
