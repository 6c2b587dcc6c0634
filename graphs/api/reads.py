from typing import Annotated, Any

from ninja import Field, Query, Router, Schema

from facts.actions.recalling import log_walk
from graphs.inputs import Name
from graphs.queries import answers, entities, walks
from graphs.queries.drawing import drawing
from graphs.queries.neighbours import neighbours
from graphs.queries.visibility import Visibility
from spaces import values
from spaces.access import CURATORS, WRITERS, open_space
from spaces.api.base import ApiRequest, Items, Paging, Scoped
from spaces.paging import Page

router = Router(tags=["Graphs"])
MAX_DRAWN = 400
MAX_REACHED = 5_000


class Search(Scoped):
    q: values.Line = ""
    type: values.Line = ""
    limit: values.Limit = entities.SHOWN


class Around(Paging, Scoped):
    entity: Name
    relationship: values.Line = ""


class Within(values.Input):
    scope: values.Labels = {}
    run: values.Identifier | None = None


class Traversal(Within):
    start: Name
    path: Annotated[list[Name], Field(min_length=1, max_length=walks.MAX_STEPS)]
    limit: Annotated[int, Field(ge=1, le=MAX_REACHED)] = 200


class Between(Within):
    start: Name
    end: Name
    max_steps: Annotated[int, Field(ge=1, le=walks.MAX_STEPS)] = walks.MAX_STEPS


class Shown(values.Input):
    scope: values.Labels = {}
    entities: Annotated[list[Name], Field(max_length=MAX_DRAWN)] | None = None


class EntityOut(Schema):
    entity: str
    type: str
    name: str


class NeighbourOut(EntityOut):
    relationship: str
    direction: str
    fact: int


class StepOut(Schema):
    subject: str
    relationship: str
    object: str
    fact: int


class ReachedOut(EntityOut):
    steps: list[StepOut]


class WalkOut(Schema):
    items: list[ReachedOut]
    truncated: bool


class PathOut(Schema):
    found: bool
    truncated: bool
    entities: list[str]
    steps: list[StepOut]


def find_entities(request: ApiRequest, slug: str, search: Query[Search]) -> dict[str, Any]:
    """By id, name or alias: exact matches, those that start so, then by any word. Failing all, by meaning."""
    grant = open_space(request.auth, slug, WRITERS)
    found = entities.find(Visibility.of(grant, search.labels), search.q, search.type, search.limit)
    log_walk(grant, search.labels, search.q, [])
    return {"items": [entities.brief(entity) for entity in found]}


@router.get("/spaces/{slug}/entities/{path:entity}", response=dict[str, Any])
def show_entity(request: ApiRequest, slug: str, entity: str, within: Query[Scoped]) -> dict[str, Any]:
    """With its aliases, attributes, merged members and newest facts."""
    grant = open_space(request.auth, slug, WRITERS)
    visibility = Visibility.of(grant, within.labels)
    found = entities.details(visibility, entities.node_named(visibility, entity))
    log_walk(grant, within.labels, entity, [fact.pk for fact in found.facts])
    return entities.details_json(found)


@router.get("/spaces/{slug}/neighbours", response=Items[NeighbourOut])
def list_neighbours(request: ApiRequest, slug: str, around: Query[Around]) -> Page[dict[str, Any]]:
    grant = open_space(request.auth, slug, WRITERS)
    visibility = Visibility.of(grant, around.labels)
    page = neighbours(
        visibility,
        entities.node_named(visibility, around.entity),
        around.relationship,
        around.cursor,
        around.limit,
    )
    log_walk(grant, around.labels, around.entity, [item["fact"] for item in page.items])
    return page


@router.post("/spaces/{slug}/traverse", response=WalkOut)
def traverse(request: ApiRequest, slug: str, body: Traversal) -> dict[str, Any]:
    """Follow `path` from `start`; `^name` walks backwards. Staff with no scope walk the whole space."""
    grant = open_space(request.auth, slug, WRITERS)
    walk = answers.follow(Visibility.of(grant, body.scope), body.start, body.path, body.limit)
    facts = [item["steps"][-1]["fact"] for item in walk["items"]]
    log_walk(grant, body.scope, " ".join([body.start, *body.path]), facts, body.run)
    return walk


@router.post("/spaces/{slug}/path", response=PathOut)
def find_path(request: ApiRequest, slug: str, body: Between) -> dict[str, Any]:
    """A shortest path, along edges in either direction."""
    grant = open_space(request.auth, slug, WRITERS)
    path = answers.path_between(Visibility.of(grant, body.scope), body.start, body.end, body.max_steps)
    log_walk(
        grant, body.scope, f"{body.start} … {body.end}", [step["fact"] for step in path["steps"]], body.run
    )
    return path


@router.post("/spaces/{slug}/graph", response=dict[str, Any])
def draw(request: ApiRequest, slug: str, body: Shown) -> dict[str, Any]:
    """Nodes and edges to draw: the entities given, or else a readable part of the graph."""
    return drawing(Visibility.of(open_space(request.auth, slug, CURATORS), body.scope), body.entities)
