from typing import Annotated, Any, TypeVar

from ninja import Field, Router, Schema

from facts.models import Outcome
from graphs.actions import merging, pruning, writing
from graphs.api.reads import MAX_DRAWN, EntityOut, find_entities
from graphs.inputs import Declaration, Name, Triple
from graphs.queries.entities import brief
from spaces import limits, values
from spaces.access import CURATORS, WRITERS, open_space
from spaces.api.base import ApiRequest, Changed, Items
from spaces.errors import Invalid

router = Router(tags=["Graphs"])
M = TypeVar("M", Triple, Declaration)
Entities = Annotated[list[Name], Field(max_length=MAX_DRAWN)]


class InScope(values.Input):
    scope: values.Labels = {}

    def each_in_scope(self, items: list[M]) -> list[M]:
        """An item may narrow the scope of the call, and never contradict it."""
        if any(item.scope.get(key, value) != value for item in items for key, value in self.scope.items()):
            raise Invalid("scope: an item's scope contradicts the scope of the call.")
        return [item.model_copy(update={"scope": self.scope | item.scope}) for item in items]


class Triples(InScope):
    triples: Annotated[list[Triple], Field(min_length=1, max_length=limits.BATCH_FACTS)]


class Declarations(InScope):
    entities: Annotated[list[Declaration], Field(min_length=1, max_length=limits.BATCH_FACTS)]


class Unmerge(InScope):
    entities: Annotated[Entities, Field(min_length=1)]


class Merge(Unmerge):
    into: Name
    dry_run: bool = False


class Pruned(InScope):
    entities: Entities = []
    facts: Annotated[list[values.RowId], Field(max_length=5 * limits.BATCH_FACTS)] = []
    hidden_types: Annotated[
        Entities, Field(description="An entity's edges to these types are kept, and so is the entity.")
    ] = []


class ExcludedOut(Changed):
    count: int
    kept: list[str]


class DeclaredEntity(EntityOut):
    outcome: Outcome


class Declared(Changed):
    items: list[DeclaredEntity]


class Merged(Schema):
    event: int | None
    entities: list[str]
    edges: int
    aliases: list[str]
    attributes: list[dict[str, Any]]


# Calls on one path share a router.
router.get("/spaces/{slug}/entities", response=Items[EntityOut])(find_entities)


@router.post("/spaces/{slug}/entities", response=Declared)
def declare_entities(request: ApiRequest, slug: str, body: Declarations) -> dict[str, Any]:
    """Name entities, and add to their aliases and attributes."""
    results, event = writing.declare(
        open_space(request.auth, slug, WRITERS), body.each_in_scope(body.entities)
    )
    return {"items": [brief(entity) | {"outcome": outcome} for entity, outcome in results], "event": event.pk}


@router.post("/spaces/{slug}/entities/merge", response=Merged)
def merge(request: ApiRequest, slug: str, body: Merge) -> dict[str, Any]:
    grant = open_space(request.auth, slug, CURATORS)
    changes = merging.preview(grant, body.scope, body.into, body.entities)
    return changes | {
        "event": None if body.dry_run else merging.merge(grant, body.scope, body.into, body.entities).pk
    }


@router.post("/spaces/{slug}/entities/unmerge", response=Changed)
def unmerge(request: ApiRequest, slug: str, body: Unmerge) -> dict[str, int]:
    return {"event": merging.unmerge(open_space(request.auth, slug, CURATORS), body.scope, body.entities).pk}


@router.post("/spaces/{slug}/graph/exclude", response=ExcludedOut)
def exclude_from_graph(request: ApiRequest, slug: str, body: Pruned) -> dict[str, Any]:
    """Exclude edges by their facts' ids, and entities with their edges.

    Only what `scope` and `hidden_types` show is excluded. `kept` lists the entities in use beyond that.
    """
    grant = open_space(request.auth, slug, CURATORS)
    excluded = pruning.exclude(grant, body.scope, body.entities, body.facts, body.hidden_types)
    return {"event": excluded.event.pk, "count": excluded.event.detail["count"], "kept": excluded.kept}
