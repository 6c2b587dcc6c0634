from typing import Any

from ninja import Query, Router

from facts.actions import closing, pruning
from facts.actions.replacing import revert
from facts.actions.splitting import split
from facts.actions.usage import report_useful, report_wrong
from facts.inputs import Report
from facts.models import Fact
from facts.queries.facts import as_json, get_fact, history, write_json
from facts.schemas import ChangedFact, WriteOut
from spaces.access import CURATORS, WRITERS, open_space
from spaces.api.base import ApiRequest, Items, Paging, Scoped
from spaces.models import Event
from spaces.paging import Page, paginate

router = Router(tags=["Facts"])


def changed_json(fact: Fact, event: Event) -> dict[str, Any]:
    return as_json(fact) | {"event": event.pk}


@router.post("/spaces/{slug}/facts/{int:fact_id}/restore", response=ChangedFact)
def restore_fact(request: ApiRequest, slug: str, fact_id: int) -> dict[str, Any]:
    grant = open_space(request.auth, slug, CURATORS)
    return changed_json(*pruning.restore(grant, get_fact(grant, fact_id)))


@router.get("/spaces/{slug}/facts/{int:fact_id}/history", response=Items[WriteOut])
def fact_history(request: ApiRequest, slug: str, fact_id: int, paging: Query[Paging]) -> Page[dict[str, Any]]:
    """Every write that landed on the fact, newest first, with its source."""
    writes = history(get_fact(open_space(request.auth, slug, CURATORS), fact_id))
    return paginate(writes, paging.cursor, paging.limit).map(write_json)


@router.post("/spaces/{slug}/facts/{int:fact_id}/useful", response=ChangedFact)
def mark_useful(request: ApiRequest, slug: str, fact_id: int, within: Query[Scoped]) -> dict[str, Any]:
    """Report that a recalled fact helped. It then wins near-ties."""
    grant = open_space(request.auth, slug, WRITERS)
    return changed_json(*report_useful(grant, get_fact(grant, fact_id, within.labels)))


@router.post("/spaces/{slug}/facts/{int:fact_id}/wrong", response=ChangedFact)
def mark_wrong(
    request: ApiRequest, slug: str, fact_id: int, within: Query[Scoped], body: Report | None = None
) -> dict[str, Any]:
    """Report that a recalled fact was wrong. It stays live, and is listed under `view=reported`."""
    grant = open_space(request.auth, slug, WRITERS)
    return changed_json(
        *report_wrong(grant, get_fact(grant, fact_id, within.labels), body.note if body else "")
    )


@router.post("/spaces/{slug}/facts/{int:fact_id}/close", response=ChangedFact)
def close_fact(request: ApiRequest, slug: str, fact_id: int, within: Query[Scoped]) -> dict[str, Any]:
    """Mark an issue or a promise as done. It stays live."""
    grant = open_space(request.auth, slug, WRITERS)
    return changed_json(*closing.close(grant, get_fact(grant, fact_id, within.labels)))


@router.post("/spaces/{slug}/facts/{int:fact_id}/reopen", response=ChangedFact)
def reopen_fact(request: ApiRequest, slug: str, fact_id: int, within: Query[Scoped]) -> dict[str, Any]:
    """Open a closed issue or promise again, or take a plan's end date away."""
    grant = open_space(request.auth, slug, WRITERS)
    return changed_json(*closing.reopen(grant, get_fact(grant, fact_id, within.labels)))


@router.post("/spaces/{slug}/facts/{int:fact_id}/history/{int:write_id}/split", response=ChangedFact)
def split_fact(request: ApiRequest, slug: str, fact_id: int, write_id: int) -> dict[str, Any]:
    """Make a folded wording a fact of its own, and answer with that fact."""
    grant = open_space(request.auth, slug, CURATORS)
    return changed_json(*split(grant, get_fact(grant, fact_id), write_id))


@router.post("/spaces/{slug}/facts/{int:fact_id}/history/{int:write_id}/restore", response=ChangedFact)
def revert_fact(request: ApiRequest, slug: str, fact_id: int, write_id: int) -> dict[str, Any]:
    """Bring back an earlier version, as a new one."""
    grant = open_space(request.auth, slug, CURATORS)
    return changed_json(*revert(grant, get_fact(grant, fact_id), write_id))
