"""Which person the provider's claims stand for, and what their groups give them."""

import re
from itertools import count

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from spaces.actions.links import find_link
from spaces.actions.people import create_person, describe, end_sessions, lock_people
from spaces.errors import Forbidden
from spaces.journal import note
from spaces.models import Actor, Identity, LoginLink, Role, Space
from spaces.queries.actors import people
from spaces.sso.claims import Claims
from spaces.sso.config import GroupRule, Provider


def admit(provider: Provider, claims: Claims, link_digest: str = "") -> Actor:
    """The person to log in. `link_digest` is of the one-time link that they began at, if any."""
    rules = provider.rules_for(claims.groups)
    with transaction.atomic():
        lock_people()
        identity = Identity.objects.filter(issuer=provider.issuer, subject=claims.subject).first()
        if link_digest:
            identity = connect(find_link(link_digest), provider, claims, identity)
        identity = identity or first_login(provider, claims, rules)
        if not identity.person.is_active:
            raise no_access()
        if identity.follows_groups:
            apply_groups(identity.person, rules)
    # Outside the transaction, so that what their groups no longer give stays taken away.
    if identity.follows_groups and not rules:
        raise no_access()
    return identity.person


def no_access() -> Forbidden:
    return Forbidden(_("Your account has no access to Memory Admin. Ask an admin to invite you."))


def first_login(provider: Provider, claims: Claims, rules: list[GroupRule]) -> Identity:
    """An address can claim an open invitation, and never an account that someone has used."""
    holders = people().filter(Q(email=claims.email) | Q(username__iexact=claims.email))
    if claims.email and holders.exists():
        link = LoginLink.objects.filter(person__email=claims.email, kind=LoginLink.Kind.INVITATION).first()
        if link is None or link.is_expired:
            raise Forbidden(
                _("An account here has your e-mail address. Ask an admin for a one-time link to connect it.")
            )
        return connect(link, provider, claims)
    if not rules:
        raise no_access()
    username = unused_username(claims.username)
    person = create_person(None, username, None, rules[0].role, spaces_of(rules), claims.email)
    return Identity.objects.create(
        person=person, issuer=provider.issuer, subject=claims.subject, follows_groups=True
    )


def connect(link: LoginLink, provider: Provider, claims: Claims, known: Identity | None = None) -> Identity:
    """Their password goes, so that removing them at the provider is enough to keep them out."""
    person = link.person
    if known and known.person != person:
        raise Forbidden(_("Your account at the identity provider already belongs to another person here."))
    link.delete()
    person.set_unusable_password()
    person.save(update_fields=["password"])
    fields = {"issuer": provider.issuer, "subject": claims.subject}
    note(person, "connect_identity", name=person.name, **fields)
    return Identity.objects.update_or_create(person=person, defaults=fields)[0]


def apply_groups(person: Actor, rules: list[GroupRule]) -> None:
    """Someone in no listed group is left with the least role and no spaces, and is logged out everywhere."""
    role, spaces = rules[0].role if rules else Role.VIEWER, spaces_of(rules)
    if not rules:
        end_sessions(person)
    if role != person.role or spaces != set(person.spaces.all()):
        before = describe(person)
        person.role = role
        person.save(update_fields=["role"])
        person.spaces.set(spaces)
        note(None, "apply_groups", **describe(person), groups=[rule.group for rule in rules], before=before)


def spaces_of(rules: list[GroupRule]) -> set[Space]:
    return set(Space.objects.filter(slug__in=[slug for rule in rules for slug in rule.spaces]))


def unused_username(wanted: str) -> str:
    stem = re.sub(r"[^\w.@+-]+", "-", Actor.normalize_username(wanted)).strip(".-")[:140] or "person"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not people().filter(username__iexact=name).exists())
