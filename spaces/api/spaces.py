from typing import Any

from ninja import ModelSchema, Query, Router, Schema

from spaces import values
from spaces.access import ADMINS, CURATORS, open_space, visible_spaces
from spaces.actions import people, spaces
from spaces.api.base import ApiRequest, Changed, Items, Paging
from spaces.models import Access, Space
from spaces.paging import Page, paginate
from spaces.queries.actors import get_actor
from spaces.queries.scopes import suggestions

router = Router(tags=["Spaces"])


class SpaceIn(values.Input):
    slug: values.Line
    name: values.Line = ""
    form: Space.Form = Space.Form.VECTOR


class SpaceOut(ModelSchema):
    single_valued: list[str]

    class Meta:
        model = Space
        exclude = ["id", "single_valued"]


class ChangedSpace(SpaceOut):
    event: int
    job: int | None = None


class AccessIn(values.Input):
    shared_writes: bool = False


class AccessOut(Schema):
    actor_id: int
    name: str
    role: str
    shared_writes: bool


def access_json(access: Access) -> dict[str, Any]:
    return vars(access) | {"name": access.actor.name, "role": access.actor.role}


@router.get("/spaces", response=Items[SpaceOut])
def list_spaces(request: ApiRequest, paging: Query[Paging]) -> Page[Space]:
    return paginate(visible_spaces(request.auth), paging.cursor, paging.limit, ["id"])


@router.post("/spaces", response=ChangedSpace)
def create_space(request: ApiRequest, body: SpaceIn) -> dict[str, Any]:
    space, event = spaces.create_space(request.auth, body.slug, body.name, body.form)
    return vars(space) | {"event": event.pk}


@router.get("/spaces/{slug}/access", response=Items[AccessOut])
def list_access(request: ApiRequest, slug: str, paging: Query[Paging]) -> Page[dict[str, Any]]:
    accesses = open_space(request.auth, slug, ADMINS).space.accesses.select_related("actor")
    return paginate(accesses, paging.cursor, paging.limit, ["id"]).map(access_json)


@router.put("/spaces/{slug}/access/{int:actor_id}", response=Changed)
def allow(request: ApiRequest, slug: str, actor_id: int, body: AccessIn) -> dict[str, int]:
    grant = open_space(request.auth, slug, ADMINS)
    return {"event": people.allow(grant, get_actor(actor_id), body.shared_writes).pk}


@router.delete("/spaces/{slug}/access/{int:actor_id}", response=Changed)
def disallow(request: ApiRequest, slug: str, actor_id: int) -> dict[str, int]:
    grant = open_space(request.auth, slug, ADMINS)
    return {"event": people.disallow(grant, get_actor(actor_id)).pk}


@router.get("/spaces/{slug}/scopes", response=Items[str])
def suggest_scopes(request: ApiRequest, slug: str, q: values.Query = "") -> dict[str, list[str]]:
    """Some of the scopes in use whose labels hold the text `q`."""
    return {"items": suggestions(open_space(request.auth, slug, CURATORS), q)}
