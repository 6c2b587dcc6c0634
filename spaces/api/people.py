from datetime import datetime
from typing import Any

from ninja import Query, Router, Schema

from spaces import values
from spaces.access import ADMINS, require
from spaces.actions import links, people
from spaces.api.base import ApiRequest, Changed, Items, Paging
from spaces.models import Actor, LoginLink, Role
from spaces.paging import Page, paginate
from spaces.queries import actors

router = Router(tags=["People and keys"])


class PersonIn(values.Input):
    username: values.Line
    password: values.Line | None = None
    role: Role
    spaces: list[values.Line] = []
    email: values.Line = ""


class PersonChange(values.Input):
    role: Role | None = None
    spaces: list[values.Line] | None = None
    active: bool | None = None
    password: values.Line = ""


class ActorOut(Schema):
    id: int
    name: str
    role: Role
    active: bool
    spaces: list[str]


class PersonOut(ActorOut):
    email: str
    sso: bool


class LinkOut(Schema):
    url: str
    expires_at: datetime


class NewPerson(PersonOut):
    link: LinkOut | None = None


def actor_json(actor: Actor) -> dict[str, Any]:
    return {"id": actor.pk} | people.describe(actor)


def person_json(person: Actor) -> dict[str, Any]:
    return actor_json(person) | {"email": person.email, "sso": person.uses_sso}


def link_json(request: ApiRequest, link: LoginLink) -> dict[str, Any]:
    return {"url": request.build_absolute_uri(link.get_absolute_url()), "expires_at": link.expires_at}


@router.get("/people", response=Items[PersonOut])
def list_people(request: ApiRequest, paging: Query[Paging]) -> Page[dict[str, Any]]:
    require(request.auth, ADMINS)
    return paginate(actors.people(), paging.cursor, paging.limit, ["id"]).map(person_json)


@router.post("/people", response=NewPerson)
def create_person(request: ApiRequest, body: PersonIn) -> dict[str, Any]:
    """Without `password`, this invites them, and the answer is the only place where `link` shows."""
    require(request.auth, ADMINS)
    spaces = actors.spaces_named(body.spaces)
    if body.password is None:
        link = links.invite(request.auth, body.username, body.role, spaces, body.email)
        return person_json(link.person) | {"link": link_json(request, link)}
    return person_json(
        people.create_person(request.auth, body.username, body.password, body.role, spaces, body.email)
    )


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


@router.post("/people/{username}/link", response=LinkOut)
def create_link(request: ApiRequest, username: str) -> dict[str, Any]:
    """A one-time link for choosing a password or connecting single sign-on. It replaces any earlier one."""
    require(request.auth, ADMINS)
    return link_json(request, links.create_link(request.auth, actors.get_person(username)))
