from typing import Annotated, Any, Literal

from ninja import Field, Query, Router

from facts.actions import pruning
from facts.actions.recalling import log_look
from facts.actions.replacing import replace, revert
from facts.actions.splitting import split
from facts.actions.usage import report_useful
from facts.actions.writing import Written, write
from facts.api.schemas import ChangedFact, FactOut, WriteOut, WrittenFact, WrittenFacts
from facts.drafts import Draft, Replacement, Selection
from facts.models import Fact, Kind, State
from facts.queries.browsing import browse
from facts.queries.facts import as_json, get_fact, history, write_json
from spaces import limits, values
from spaces.access import CURATORS, WRITERS, open_space
from spaces.api.base import Call, Items, Paging, Scoped
from spaces.models import Event
from spaces.paging import Page, paginate

router = Router(tags=["Facts"])


class Batch(values.Input):
    facts: Annotated[list[Draft], Field(min_length=1, max_length=limits.BATCH_FACTS)]


class FactFilters(Paging, Scoped):
    state: State | Literal["all"] = State.LIVE
    kind: Kind | None = None
    q: Annotated[
        values.Query, Field(description="Search by meaning and keywords: the best 200, best first.")
    ] = ""
    contains: Annotated[values.Query, Field(description="Every fact that holds this text.")] = ""
    since: values.Moment | None = None
    before: values.Moment | None = None


def changed_json(fact: Fact, event: Event) -> dict[str, Any]:
    return as_json(fact) | {"event": event.pk}


def written_json(results: list[Written], event: Event) -> dict[str, Any]:
    items = [changed_json(result.fact, event) | {"outcome": result.outcome} for result in results]
    return {"items": items, "event": event.pk}


@router.post("/spaces/{slug}/facts", response=WrittenFact)
def write_fact(request: Call, slug: str, body: Draft) -> dict[str, Any]:
    return written_json(*write(open_space(request.auth, slug, WRITERS), [body]))["items"][0]


@router.post("/spaces/{slug}/facts/batch", response=WrittenFacts)
def write_batch(request: Call, slug: str, body: Batch) -> dict[str, Any]:
    """Written in order, all or none, and recallable on return."""
    return written_json(*write(open_space(request.auth, slug, WRITERS), body.facts))


@router.get("/spaces/{slug}/facts", response=Items[FactOut])
def list_facts(request: Call, slug: str, filters: Query[FactFilters]) -> Page[dict[str, Any]]:
    """Oldest first. For staff `scope` is a filter; an agent sees what a read with that scope sees."""
    grant = open_space(request.auth, slug, WRITERS)
    conditions = filters.model_dump(include={"state", "kind", "contains", "since", "before"})
    selection = Selection(scope=filters.labels, **conditions)
    page = browse(grant, selection, filters.q, filters.cursor, filters.limit, ["id"])
    log_look(grant, selection.scope, page.items, filters.q or filters.contains)
    return page.map(as_json)


@router.get("/spaces/{slug}/facts/{int:fact_id}", response=FactOut)
def show_fact(request: Call, slug: str, fact_id: int, within: Query[Scoped]) -> dict[str, Any]:
    grant = open_space(request.auth, slug, WRITERS)
    fact = get_fact(grant, fact_id, within.labels)
    log_look(grant, within.labels, [fact])
    return as_json(fact)


@router.put("/spaces/{slug}/facts/{int:fact_id}", response=ChangedFact)
def replace_fact(
    request: Call, slug: str, fact_id: int, body: Replacement, within: Query[Scoped]
) -> dict[str, Any]:
    """New content under the same id. The old text stays in the history."""
    grant = open_space(request.auth, slug, WRITERS)
    scope = within.labels or (body.scope if grant.is_agent else {})
    return changed_json(*replace(grant, get_fact(grant, fact_id, scope), body))


@router.delete("/spaces/{slug}/facts/{int:fact_id}", response=ChangedFact)
def exclude_fact(request: Call, slug: str, fact_id: int, within: Query[Scoped]) -> dict[str, Any]:
    """Exclude the fact from search. It is kept, and a restatement of it is suppressed."""
    grant = open_space(request.auth, slug, WRITERS)
    return changed_json(*pruning.exclude(grant, get_fact(grant, fact_id, within.labels)))


@router.post("/spaces/{slug}/facts/{int:fact_id}/restore", response=ChangedFact)
def restore_fact(request: Call, slug: str, fact_id: int) -> dict[str, Any]:
    grant = open_space(request.auth, slug, CURATORS)
    return changed_json(*pruning.restore(grant, get_fact(grant, fact_id)))


@router.get("/spaces/{slug}/facts/{int:fact_id}/history", response=Items[WriteOut])
def fact_history(request: Call, slug: str, fact_id: int, paging: Query[Paging]) -> Page[dict[str, Any]]:
    """Every write that landed on the fact, newest first, with its source."""
    writes = history(get_fact(open_space(request.auth, slug, CURATORS), fact_id))
    return paginate(writes, paging.cursor, paging.limit).map(write_json)


@router.post("/spaces/{slug}/facts/{int:fact_id}/useful", response=ChangedFact)
def mark_useful(request: Call, slug: str, fact_id: int, within: Query[Scoped]) -> dict[str, Any]:
    """Report that a recalled fact helped. It then wins near-ties."""
    grant = open_space(request.auth, slug, WRITERS)
    return changed_json(*report_useful(grant, get_fact(grant, fact_id, within.labels)))


@router.post("/spaces/{slug}/facts/{int:fact_id}/history/{int:write_id}/split", response=ChangedFact)
def split_fact(request: Call, slug: str, fact_id: int, write_id: int) -> dict[str, Any]:
    """Make a folded wording a fact of its own, and answer with that fact."""
    grant = open_space(request.auth, slug, CURATORS)
    return changed_json(*split(grant, get_fact(grant, fact_id), write_id))


@router.post("/spaces/{slug}/facts/{int:fact_id}/history/{int:write_id}/restore", response=ChangedFact)
def revert_fact(request: Call, slug: str, fact_id: int, write_id: int) -> dict[str, Any]:
    """Bring back an earlier version, as a new one."""
    grant = open_space(request.auth, slug, CURATORS)
    return changed_json(*revert(grant, get_fact(grant, fact_id), write_id))
