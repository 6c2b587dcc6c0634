"""Writing and recalling. These calls can belong to a run, so they sit above `facts` and `graphs`."""

from typing import Annotated, Any, Literal

from django.http import HttpResponse
from ninja import Field, Query, Router
from pydantic_core import to_json

from facts.actions import pruning
from facts.actions.recalling import log_look
from facts.actions.replacing import replace
from facts.actions.writing import Written, write
from facts.api.facts import changed_json
from facts.inputs import AsOf, FactInput, Question, Replacement, Selection
from facts.models import Kind, State, View
from facts.queries.browsing import browse
from facts.queries.facts import as_json, get_fact
from facts.queries.lists import MOST_USED_FIRST
from facts.queries.search import hit_json
from facts.schemas import ChangedFact, FactOut, RecalledFact, WrittenFact, WrittenFacts
from graphs.actions import writing
from graphs.api.writes import Triples
from runs.actions.context import recall
from runs.queries.runs import in_run, in_runs
from spaces import limits, values
from spaces.access import WRITERS, open_space
from spaces.api.base import ApiRequest, Items, Paging, Scoped
from spaces.models import Event
from spaces.paging import Page

router = Router(tags=["Facts"])


class Batch(values.Input):
    facts: Annotated[list[FactInput], Field(min_length=1, max_length=limits.BATCH_FACTS)]


class FactFilters(Paging, Scoped):
    state: State | Literal["all"] = State.LIVE
    kind: Kind | None = None
    q: Annotated[
        values.Query, Field(description="Search by meaning and keywords: the best 200, best first.")
    ] = ""
    contains: Annotated[values.Query, Field(description="Every fact that holds this text.")] = ""
    since: values.Moment | None = None
    before: values.Moment | None = None
    view: View | None = None
    as_of: AsOf = None


def written_json(results: list[Written], event: Event) -> dict[str, Any]:
    items = [changed_json(result.fact, event) | {"outcome": result.outcome} for result in results]
    return {"items": items, "event": event.pk}


@router.post("/spaces/{slug}/facts", response=WrittenFact)
def write_fact(request: ApiRequest, slug: str, body: FactInput) -> dict[str, Any]:
    return written_json(*write(*in_runs(open_space(request.auth, slug, WRITERS), [body])))["items"][0]


@router.post("/spaces/{slug}/facts/batch", response=WrittenFacts)
def write_batch(request: ApiRequest, slug: str, body: Batch) -> dict[str, Any]:
    """Written in order, all or none, and recallable on return."""
    return written_json(*write(*in_runs(open_space(request.auth, slug, WRITERS), body.facts)))


@router.get("/spaces/{slug}/facts", response=Items[FactOut])
def list_facts(request: ApiRequest, slug: str, filters: Query[FactFilters]) -> Page[dict[str, Any]]:
    """Oldest first. For staff `scope` is a filter; an agent sees what a read with that scope sees."""
    grant = open_space(request.auth, slug, WRITERS)
    conditions = filters.model_dump(include={"state", "kind", "contains", "since", "before", "view"})
    selection = Selection(scope=filters.labels, **conditions)
    order = MOST_USED_FIRST if filters.view == View.MOST_USED else ("id",)
    page = browse(grant, selection, filters.q, filters.cursor, filters.limit, order, filters.as_of)
    log_look(grant, selection.scope, page.items, filters.q or filters.contains, filters.as_of)
    return page.map(as_json)


@router.get("/spaces/{slug}/facts/{int:fact_id}", response=FactOut)
def show_fact(request: ApiRequest, slug: str, fact_id: int, within: Query[Scoped]) -> dict[str, Any]:
    grant = open_space(request.auth, slug, WRITERS)
    fact = get_fact(grant, fact_id, within.labels)
    log_look(grant, within.labels, [fact])
    return as_json(fact)


@router.put("/spaces/{slug}/facts/{int:fact_id}", response=ChangedFact)
def replace_fact(
    request: ApiRequest, slug: str, fact_id: int, body: Replacement, within: Query[Scoped]
) -> dict[str, Any]:
    """New content under the same id. The old text stays in the history."""
    grant = open_space(request.auth, slug, WRITERS)
    scope = within.labels or (body.scope if grant.is_agent else {})
    fact = get_fact(grant, fact_id, scope)
    return changed_json(*replace(in_run(grant, body.run, fact.scope.labels), fact, body))


@router.delete("/spaces/{slug}/facts/{int:fact_id}", response=ChangedFact)
def exclude_fact(request: ApiRequest, slug: str, fact_id: int, within: Query[Scoped]) -> dict[str, Any]:
    """Exclude the fact from search. It is kept, and a restatement of it is suppressed."""
    grant = open_space(request.auth, slug, WRITERS)
    return changed_json(*pruning.exclude(grant, get_fact(grant, fact_id, within.labels)))


@router.post("/spaces/{slug}/triples", response=WrittenFacts, tags=["Graphs"])
def write_triples(request: ApiRequest, slug: str, body: Triples) -> dict[str, Any]:
    """Each triple is a fact, and takes a fact's other fields too. All or none."""
    grant = open_space(request.auth, slug, WRITERS)
    return written_json(*writing.write_triples(*in_runs(grant, body.each_in_scope(body.triples))))


@router.post("/spaces/{slug}/recall", response=Items[RecalledFact], tags=["Recall"])
def recall_facts(request: ApiRequest, slug: str, body: Question) -> HttpResponse:
    """The live facts whose scope is a subset of `scope`, best first. Without a query, newest first."""
    items = [hit_json(hit) for hit in recall(open_space(request.auth, slug, WRITERS), body)]
    # A live call waits for this, so its shape is checked by a test and not on each answer.
    return HttpResponse(to_json({"items": items, "next": None}), content_type="application/json")
