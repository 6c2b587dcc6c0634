from datetime import datetime
from typing import Any

from ninja import Query, Router, Schema

from spaces import values
from spaces.access import ADMINS, require
from spaces.actions import keys
from spaces.api.base import ApiRequest, Changed, Items, Paging, Referenced
from spaces.api.people import ActorOut, actor_json
from spaces.models import Key, Role
from spaces.paging import Page, paginate
from spaces.queries import actors

router = Router(tags=["People and keys"])


class KeyIn(values.Input):
    name: values.Line
    role: Role
    spaces: list[values.Line] = []
    agent: values.Line = ""
    scope: values.Labels = {}
    expires_at: values.Moment | None = None


class Rotation(values.Input):
    overlap_hours: int = keys.OVERLAP_HOURS
    expires_at: values.Moment | None = None


class KeyOut(Schema):
    id: int
    name: str
    prefix: str
    actor: ActorOut
    spaces: list[str]
    scope: dict[str, str]
    used_at: datetime | None
    expires_at: datetime | None
    rotated_at: datetime | None
    revoked_at: datetime | None


class NewKey(KeyOut):
    key: str


def key_json(key: Key) -> dict[str, Any]:
    spaces = [space.slug for space in key.reach]
    return vars(key) | {"actor": actor_json(key.actor), "spaces": spaces, "scope": key.pinned}


@router.get("/keys", response=Items[KeyOut])
def list_keys(request: ApiRequest, paging: Query[Paging]) -> Page[dict[str, Any]]:
    require(request.auth, ADMINS)
    return paginate(actors.keys(), paging.cursor, paging.limit, ["id"]).map(key_json)


@router.post("/keys", response=NewKey)
def create_key(request: ApiRequest, body: KeyIn) -> dict[str, Any]:
    """The answer is the only place where `key` ever shows."""
    require(request.auth, ADMINS)
    spaces = actors.spaces_named(body.spaces)
    key, secret = keys.create_key(
        request.auth, body.name, body.role, spaces, body.agent, body.scope, body.expires_at
    )
    return key_json(key) | {"key": secret}


@router.post("/keys/{int:key_id}/rotate", response=NewKey)
def rotate_key(request: ApiRequest, key_id: int, body: Rotation | None = None) -> dict[str, Any]:
    """A new key with the same holder, spaces and pin. The old one works for `overlap_hours` more."""
    body = body or Rotation()
    key, secret = keys.rotate_key(request.auth, key_id, body.overlap_hours, body.expires_at)
    return key_json(key) | {"key": secret}


@router.delete("/keys/{int:key_id}", response=Changed)
def revoke_key(request: ApiRequest, key_id: int, given: Query[Referenced]) -> dict[str, int]:
    return {"event": keys.revoke_key(request.auth, key_id, given.reference).pk}
