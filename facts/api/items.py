"""Every call is a POST, since a namespace and a key may hold any text."""

from datetime import datetime
from typing import Any

from ninja import Router
from pydantic import BaseModel

from facts.actions import items
from facts.actions.recalling import count_recall, log_look
from facts.inputs import Question
from facts.items.inputs import Address, Get, Namespaces, Put, Search
from facts.items.spelling import item_json, labels_of
from facts.queries.items import item_at, labels_at, namespaces, search_items
from spaces.access import WRITERS, open_space
from spaces.api.base import ApiRequest, Counted

router = Router(tags=["Items"])


class ItemOut(BaseModel):
    namespace: list[str]
    key: str
    value: dict[str, Any]
    created_at: datetime
    updated_at: datetime
    score: float | None
    fact: int


class PutItem(ItemOut):
    event: int


class FoundItem(BaseModel):
    item: ItemOut | None


class FoundItems(BaseModel):
    items: list[ItemOut]


class FoundNamespaces(BaseModel):
    items: list[list[str]]


@router.post("/spaces/{slug}/items/put", response=PutItem)
def put_item(request: ApiRequest, slug: str, body: Put) -> dict[str, Any]:
    """Stores a JSON object under a namespace and a key, in place of any that is there."""
    fact, event = items.put(open_space(request.auth, slug, WRITERS), body)
    return item_json(fact) | {"event": event.pk}


@router.post("/spaces/{slug}/items/get", response=FoundItem)
def get_item(request: ApiRequest, slug: str, body: Get) -> dict[str, Any]:
    grant = open_space(request.auth, slug, WRITERS)
    if not (fact := item_at(grant, body)):
        return {"item": None}
    log_look(grant, labels_at(grant, body), [fact])
    items.renew([fact] if body.refresh_ttl and not request.auth.is_viewer else [])
    return {"item": item_json(fact)}


@router.post("/spaces/{slug}/items/delete", response=Counted)
def delete_item(request: ApiRequest, slug: str, body: Address) -> dict[str, Any]:
    """Excludes its fact, so this can be undone."""
    event = items.delete(open_space(request.auth, slug, WRITERS), body)
    return {"count": 1, "event": event.pk} if event else {"count": 0, "event": None}


@router.post("/spaces/{slug}/items/search", response=FoundItems)
def find_items(request: ApiRequest, slug: str, body: Search) -> dict[str, Any]:
    """The items in the namespaces that start with `prefix`. With a query, the best come first."""
    grant = open_space(request.auth, slug, WRITERS)
    body = grant.masked(body, "query")
    hits, labels = search_items(grant, body), labels_of(body.prefix, body.scope)
    has_query, facts = bool(body.query.strip()), [hit.fact for hit in hits]
    if has_query:
        count_recall(grant, Question.model_construct(query=body.query, scope=labels), hits)
    else:
        log_look(grant, labels, facts)
    items.renew(facts if body.refresh_ttl and not request.auth.is_viewer else [])
    return {"items": [item_json(hit.fact, hit.score if has_query else None) for hit in hits]}


@router.post("/spaces/{slug}/items/namespaces", response=FoundNamespaces)
def list_namespaces(request: ApiRequest, slug: str, body: Namespaces) -> dict[str, Any]:
    """Those that hold a live item and meet every condition, in order."""
    return {"items": namespaces(open_space(request.auth, slug, WRITERS), body)}
