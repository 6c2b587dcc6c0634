from datetime import datetime
from typing import Annotated

from ninja import Field, Query, Router, Schema

from customers.api.customers import Code
from facts.api import settings
from facts.queries.facts import get_fact
from facts.queries.reviews import get_request
from memory_admin.erasure import actions
from memory_admin.erasure.turns import Place, Turn, similar_turns
from spaces import limits, values
from spaces.access import ADMINS, open_space
from spaces.api.base import ApiRequest, Changed, Items, Paging, Referenced, Scoped
from spaces.models import Erasure
from spaces.paging import Page, paginate
from spaces.queries.erasures import erasure_record

router = Router(tags=["Erasure"])


class Request(values.Input):
    reference: Annotated[values.Line, Field(description="Your number for the request.")] = ""


class ScopeRequest(Request):
    scope: values.Labels


class FactRequest(Request):
    turns: Annotated[list[Place], Field(max_length=limits.PAGE_ITEMS)] = []


class TurnOut(Schema):
    run: str
    turn: int
    role: str
    text: str
    similarity: float
    fact: int | None


class RecordFilters(Paging, Scoped):
    customer: values.Identifier | None = None


class ErasureOut(Schema):
    kind: Erasure.Kind
    space: str
    reference: str
    created_at: datetime


@router.post("/customers/{customer}/erase", response=dict[str, int])
def erase_customer(request: ApiRequest, customer: Code, body: Request | None = None) -> dict[str, int]:
    """Destroys all that is held on the customer, in every space. It is done when it returns."""
    return actions.erase_customer(request.auth, customer, (body or Request()).reference)


@router.post("/spaces/{slug}/erase", response=dict[str, int])
def erase_scope(request: ApiRequest, slug: str, body: ScopeRequest) -> dict[str, int]:
    """Destroys every scope of the space that contains `scope`."""
    return actions.erase_scope(open_space(request.auth, slug, ADMINS), body.scope, body.reference)


@router.get("/spaces/{slug}/facts/{int:fact_id}/erase", response=Items[TurnOut])
def list_similar_turns(request: ApiRequest, slug: str, fact_id: int) -> Page[Turn]:
    """Turns of its owner's runs that may say the same in other words. It changes nothing."""
    grant = open_space(request.auth, slug, ADMINS)
    return Page(similar_turns(grant, get_fact(grant, fact_id)))


@router.post("/spaces/{slug}/facts/{int:fact_id}/erase", response=dict[str, int])
def erase_fact(
    request: ApiRequest, slug: str, fact_id: int, body: FactRequest | None = None
) -> dict[str, int]:
    """Destroys the fact, and strikes its quotes and `turns` from the transcripts."""
    grant, body = open_space(request.auth, slug, ADMINS), body or FactRequest()
    return actions.erase_fact(grant, get_fact(grant, fact_id), body.turns, body.reference)


@router.post("/spaces/{slug}/review/{int:review_id}/erase", response=dict[str, int])
def erase_requested(
    request: ApiRequest, slug: str, review_id: int, body: Request | None = None
) -> dict[str, int]:
    """Destroys what a customer asked us to forget: those facts, or all that is held on them."""
    grant = open_space(request.auth, slug, ADMINS)
    return actions.erase_requested(grant, get_request(grant, review_id), (body or Request()).reference)


# One path's methods have to share a router.
@settings.router.delete("/spaces/{slug}", response=Changed, tags=["Erasure"])
def delete_space(
    request: ApiRequest, slug: str, given: Query[Referenced], confirm: str = ""
) -> dict[str, int]:
    """Erase the space for good. `confirm` must repeat its slug."""
    return {
        "event": actions.delete_space(open_space(request.auth, slug, ADMINS), confirm, given.reference).pk
    }


@router.get("/erasures", response=Items[ErasureOut])
def list_erasures(request: ApiRequest, filters: Query[RecordFilters]) -> Page[Erasure]:
    """Erasures and revocations, newest first. Name a `customer` or a `scope` to see if and when it was erased."""
    labels = filters.labels | ({"customer": filters.customer} if filters.customer else {})
    return paginate(erasure_record(request.auth, labels), filters.cursor, filters.limit)
