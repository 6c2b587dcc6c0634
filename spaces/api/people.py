from datetime import datetime
from typing import Any

from ninja import Query, Router, Schema

from spaces import values
from spaces.access import ADMINS, require
from spaces.actions import keys, people
from spaces.api.base import ApiRequest, Changed, Items, Paging, Referenced
from spaces.models import Actor, Key, Role
from spaces.paging import Page, paginate
from spaces.queries import actors

router = Router(tags=["People and keys"])


class PersonIn(values.Input):
    username: values.Line
    password: values.Line
    role: Role
    spaces: list[values.Line] = []


class PersonChange(values.Input):
    role: Role | None = None
    spaces: list[values.Line] | None = None
    active: bool | None = None
    password: values.Line = ""


class PersonOut(Schema):
    id: int
    name: str
    role: Role
    active: bool
    spaces: list[str]


class KeyIn(values.Input):
    name: values.Line
    role: Role
    spaces: list[values.Line] = []
    agent: values.Line = ""
    scope: values.Labels = {}


class KeyOut(Schema):
    id: int
    name: str
    prefix: str
    actor: PersonOut
    spaces: list[str]
    scope: dict[str, str]
    used_at: datetime | None
    revoked_at: datetime | None


class NewKey(KeyOut):
    key: str


def actor_json(actor: Actor) -> dict[str, Any]:
    return {"id": actor.pk} | people.describe(actor)


def key_json(key: Key) -> dict[str, Any]:
    spaces = [space.slug for space in key.reach]
    return vars(key) | {"actor": actor_json(key.actor), "spaces": spaces, "scope": key.pinned}


@router.get("/people", response=Items[PersonOut])
def list_people(request: ApiRequest, paging: Query[Paging]) -> Page[dict[str, Any]]:
    require(request.auth, ADMINS)
    return paginate(actors.people(), paging.cursor, paging.limit, ["id"]).map(actor_json)


@router.post("/people", response=PersonOut)
def create_person(request: ApiRequest, body: PersonIn) -> dict[str, Any]:
    require(request.auth, ADMINS)
    spaces = actors.spaces_named(body.spaces)
    return actor_json(people.create_person(request.auth, body.username, body.password, body.role, spaces))


@router.patch("/people/{username}", response=Changed)
def update_person(request: ApiRequest, username: str, body: PersonChange) -> dict[str, int]:
    require(request.auth, ADMINS)
    person = actors.get_person(username)
    event = people.update_person(
        request.auth,
        person,
        role=body.role or person.role,
        spaces=list(person.spaces.all()) if body.spaces is None else actors.spaces_named(body.spaces),
        is_active=person.is_active if body.active is None else body.active,
        password=body.password,
    )
    return {"event": event.pk}


@router.get("/keys", response=Items[KeyOut])
def list_keys(request: ApiRequest, paging: Query[Paging]) -> Page[dict[str, Any]]:
    require(request.auth, ADMINS)
    return paginate(actors.keys(), paging.cursor, paging.limit, ["id"]).map(key_json)


@router.post("/keys", response=NewKey)
def create_key(request: ApiRequest, body: KeyIn) -> dict[str, Any]:
    """The answer is the only place where `key` ever shows."""
    require(request.auth, ADMINS)
    spaces = actors.spaces_named(body.spaces)
    key, secret = keys.create_key(request.auth, body.name, body.role, spaces, body.agent, body.scope)
    return key_json(key) | {"key": secret}


@router.delete("/keys/{int:key_id}", response=Changed)
def revoke_key(request: ApiRequest, key_id: int, given: Query[Referenced]) -> dict[str, int]:
    return {"event": keys.revoke_key(request.auth, key_id, given.reference).pk}
