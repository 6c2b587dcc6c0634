from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from spaces.errors import NotFound
from spaces.models import Actor, Key, Role, Space
from spaces.values import UNSTORABLE


def people() -> QuerySet[Actor]:
    return (
        Actor.objects.exclude(username=None)
        .select_related("identity", "login_link")
        .prefetch_related("spaces")
    )


def all_agents() -> QuerySet[Actor]:
    """A deleted agent's actor stays, inactive, since its runs, facts and events name it."""
    return Actor.objects.filter(role=Role.AGENT, is_active=True)


def get_person(username: str) -> Actor:
    if person := people().filter(username=username).first():
        return person
    raise NotFound(_("There is no person named “%s”.") % username)


def account_named(typed: str | None) -> str:
    """The name if an account has it, or else nothing: people type passwords into that field."""
    is_known = typed and not UNSTORABLE.search(typed) and Actor.objects.filter(username=typed).exists()
    return str(typed) if is_known else ""


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str | None:
    """What django-axes counts failures under, and stores."""
    typed = (credentials or request.POST).get("username")
    return typed and (
        account_named(typed) or salted_hmac("typed name", ascii(typed), algorithm="sha256").hexdigest()
    )


def get_actor(actor_id: int) -> Actor:
    if actor := Actor.objects.filter(pk=actor_id).exclude(role=Role.AGENT, is_active=False).first():
        return actor
    raise NotFound(_("There is no person, key or agent with the id %d.") % actor_id)


def keys() -> QuerySet[Key]:
    return Key.objects.select_related("actor").prefetch_related("spaces", "actor__spaces")


def get_key(key_id: int) -> Key:
    if key := keys().filter(pk=key_id).first():
        return key
    raise NotFound(_("There is no key %d.") % key_id)


def key_starting(prefix: str) -> Key:
    try:
        return Key.objects.get(prefix=prefix)
    except (Key.DoesNotExist, Key.MultipleObjectsReturned):
        raise NotFound(_("Give the first nine characters of one key, as the Keys page shows them.")) from None


def spaces_named(slugs: Iterable[str]) -> list[Space]:
    slugs = list(slugs)
    found = Space.objects.in_bulk(slugs, field_name="slug")
    for slug in slugs:
        if slug not in found:
            raise NotFound(_("There is no space “%s”.") % slug)
    return list(found.values())
