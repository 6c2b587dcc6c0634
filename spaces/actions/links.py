"""One-time links, by which people choose their own password. `by` is None for a command on the server."""

import secrets
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from spaces.access import ADMINS, require
from spaces.actions.keys import hashed
from spaces.actions.people import create_person, lock_people, set_password
from spaces.errors import Conflict, Forbidden, NotFound
from spaces.journal import note
from spaces.models import Actor, LoginLink, Space


@transaction.atomic
def invite(
    by: Actor | None, username: str, role: str, spaces: Iterable[Space] = (), email: str = ""
) -> LoginLink:
    return create_link(by, create_person(by, username, None, role, spaces, email))


@transaction.atomic
def create_link(by: Actor | None, person: Actor) -> LoginLink:
    """Their password, if they have one, works until the link is used."""
    if by:
        require(by, ADMINS)
    is_new = not (person.last_login or person.has_usable_password() or hasattr(person, "identity"))
    return replace_link(by, person, LoginLink.Kind.INVITATION if is_new else LoginLink.Kind.RESET)


@transaction.atomic
def create_rescue_link(person: Actor) -> LoginLink:
    """It logs an admin in with neither a password nor the provider, so only the server's machine makes one."""
    if not person.is_admin:
        raise Conflict(_("A rescue link is only for an admin."))
    return replace_link(None, person, LoginLink.Kind.RESCUE)


def replace_link(by: Actor | None, person: Actor, kind: LoginLink.Kind) -> LoginLink:
    lock_people()
    if not Actor.objects.filter(pk=person.pk, is_active=True).exists():
        raise Conflict(_("This person is deactivated. Let them log in first."))
    token = secrets.token_urlsafe(32)
    fields = {"kind": kind, "digest": hashed(token), "expires_at": timezone.now() + LoginLink.LIFETIMES[kind]}
    link, _created = LoginLink.objects.update_or_create(person=person, defaults=fields)
    link.token = token
    note(by, "create_link", name=person.name, kind=kind)
    return link


def find_link(digest: str) -> LoginLink:
    link = LoginLink.objects.filter(digest=digest, person__is_active=True).select_related("person").first()
    if link is None or link.is_expired:
        raise NotFound(_("This link has been used, has expired or is not valid. Ask an admin for a new one."))
    return link


@transaction.atomic
def use_link(digest: str, password: str = "") -> Actor:
    lock_people()
    link = find_link(digest)
    person = link.person
    link.delete()
    if link.kind != LoginLink.Kind.RESCUE:
        if not settings.PASSWORD_LOGIN:
            raise Forbidden(_("Logging in with a password is switched off."))
        set_password(person, password)
        person.save(update_fields=["password"])
    note(person, "use_link", name=person.name, kind=link.kind)
    return person
