from typing import Any, Literal

from ninja import Query, Router, Schema

from customers.actions.audit import log_customer_opened
from customers.actions.memories import add_memory, expire_memories
from customers.api.customers import Code
from customers.queries.customers import get_customer
from customers.queries.memories import get_memory, memories, memory_json, with_quotes
from facts.actions import closing, pruning
from facts.actions.recalling import log_look
from facts.actions.usage import report_wrong
from facts.api.bulk import Expiry
from facts.api.facts import changed_json
from facts.inputs import AsOf, FactInput, Report
from facts.models import State
from facts.schemas import ChangedFact, FactOut, WrittenFact
from runs.api.memory import written_json
from spaces import values
from spaces.access import Grant
from spaces.api.base import ApiRequest, Items, Paging
from spaces.paging import Page, paginate
from spaces.queries.workspace import workspace_today

router = Router(tags=["Customers"])


class MemoryFilters(Paging):
    state: State | Literal["all"] = State.LIVE
    agent: values.Line = ""
    as_of: AsOf = None
    progress: Literal["open", "overdue"] | None = None


class NewMemory(FactInput):
    agent: values.Line = ""
    space: values.Line = ""


class MemoryOut(FactOut):
    space: str
    quote: str | None


class Expired(Schema):
    count: int
    events: list[int]


@router.get("/customers/{customer}/memories", response=Items[MemoryOut])
def list_memories(request: ApiRequest, customer: Code, filters: Query[MemoryFilters]) -> Page[dict[str, Any]]:
    actor = request.auth
    if not (actor.is_agent or actor.is_admin):
        get_customer(actor, customer)
    found = memories(actor, customer, filters.state, filters.as_of)
    log_customer_opened(actor, customer)
    if filters.progress:
        found = found.open() if filters.progress == "open" else found.overdue(workspace_today())
    facts = with_quotes(found, filters.as_of)
    page = paginate(
        facts.filter(scope__labels__agent=filters.agent) if filters.agent else facts,
        filters.cursor,
        filters.limit,
        ["id"],
    )
    for space in {fact.space for fact in page.items}:
        log_look(
            Grant(space, actor),
            {"customer": customer},
            [fact for fact in page.items if fact.space == space],
            as_of=filters.as_of,
        )
    return page.map(memory_json)


@router.post("/customers/{customer}/memories", response=WrittenFact)
def write_memory(request: ApiRequest, customer: Code, body: NewMemory) -> dict[str, Any]:
    """A fact scoped to this customer and `agent`, in the space where that agent remembers."""
    written, event = add_memory(request.auth, customer, body.agent, body.space, body)
    return written_json([written], event)["items"][0]


@router.delete("/customers/{customer}/memories/{int:fact_id}", response=ChangedFact)
def remove_memory(request: ApiRequest, customer: Code, fact_id: int) -> dict[str, Any]:
    return changed_json(*pruning.exclude(*get_memory(request.auth, customer, fact_id)))


@router.post("/customers/{customer}/memories/{int:fact_id}/wrong", response=ChangedFact)
def report_memory(
    request: ApiRequest, customer: Code, fact_id: int, body: Report | None = None
) -> dict[str, Any]:
    """It stays live. With a `note`, the report waits in Review."""
    return changed_json(
        *report_wrong(*get_memory(request.auth, customer, fact_id), body.note if body else "")
    )


@router.post("/customers/{customer}/memories/{int:fact_id}/close", response=ChangedFact)
def close_memory(request: ApiRequest, customer: Code, fact_id: int) -> dict[str, Any]:
    """Mark an issue or a promise as done. It stays live."""
    return changed_json(*closing.close(*get_memory(request.auth, customer, fact_id)))


@router.post("/customers/{customer}/memories/{int:fact_id}/reopen", response=ChangedFact)
def reopen_memory(request: ApiRequest, customer: Code, fact_id: int) -> dict[str, Any]:
    """Open a closed issue or promise again, or take a plan's end date away."""
    return changed_json(*closing.reopen(*get_memory(request.auth, customer, fact_id)))


@router.post("/customers/{customer}/memories/expire", response=Expired)
def expire_customers_memories(request: ApiRequest, customer: Code, body: Expiry) -> dict[str, Any]:
    count, events = expire_memories(request.auth, customer, body, body.dry_run)
    return {"count": count, "events": [event.pk for event in events]}
