"""API keys. Only a hash is stored; a key has 256 random bits, so a fast hash is enough."""

import hashlib
import secrets
import socket
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_unicode_slug
from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from spaces import sql
from spaces.access import ADMINS, require
from spaces.actions.erasures import record_erasure
from spaces.errors import Conflict, Invalid, NotFound
from spaces.journal import note
from spaces.models import Actor, Erasure, Event, Key, Role, Space
from spaces.queries.actors import all_agents
from spaces.values import Labels

USE_RESOLUTION = timedelta(minutes=1)
OVERLAP_HOURS = 24
LONGEST_OVERLAP_HOURS = 30 * 24


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def authenticate(secret: str) -> Actor | None:
    if not (found := sql.key_holder(hashed(secret))):
        return None
    (actor, key, used_at), now = found, timezone.now()
    if used_at is None or now - used_at > USE_RESOLUTION:
        Key.objects.filter(pk=key).update(used_at=now)
    return actor


@transaction.atomic
def create_key(
    by: Actor | None,
    name: str,
    role: str,
    spaces: Sequence[Space] = (),
    agent: str = "",
    pinned: Labels | None = None,
    expires_at: datetime | None = None,
) -> tuple[Key, str]:
    """A key for an existing agent reaches that agent's spaces, and it alone reaches any others in `spaces`.

    Any other key gets a new actor, to whom the spaces are granted.
    """
    if by:
        require(by, ADMINS)
    if role != Role.AGENT and (agent or pinned):
        raise Invalid(_("Only a key with the role “agent” can belong to an agent or be pinned to a scope."))
    if role == Role.ADMIN and spaces:
        raise Invalid(
            _("An admin key reaches every space. To limit a key to some spaces, choose another role.")
        )
    if not name.strip() or len(name) > 150:
        raise Invalid(_("name: give the key a name of up to 150 characters."))
    actor = all_agents().filter(name=agent).first()
    if actor is None:
        actor = new_actor(name, role) if role != Role.AGENT else agent_actor(agent or unused_slug(name))
        actor.spaces.add(*spaces)
    key, secret = issue(actor, name, pinned=pinned or {}, expires_at=expires_at)
    key.spaces.set(set(spaces) - set(actor.spaces.all()))
    note(by, "create_key", **describe(key))
    return key, secret


@transaction.atomic
def rotate_key(
    by: Actor | None, key_id: int, overlap_hours: int = OVERLAP_HOURS, expires_at: datetime | None = None
) -> tuple[Key, str]:
    """Without `expires_at`, the new key lasts as long as the old one was meant to."""
    if by:
        require(by, ADMINS)
    if not 0 <= overlap_hours <= LONGEST_OVERLAP_HOURS:
        raise Invalid(_("overlap_hours: give a number from 0 to %d.") % LONGEST_OVERLAP_HOURS)
    old, now = locked(key_id), timezone.now()
    if not old.may_rotate:
        raise Conflict(
            _("This key is revoked, already rotated, or the server's own, so it cannot be rotated.")
        )
    if old.expires_at and not expires_at:
        expires_at = now + (old.expires_at - old.created_at)
    key, secret = issue(old.actor, old.name, pinned=old.pinned, expires_at=expires_at)
    key.spaces.set(old.spaces.all())
    overlap_end = now + timedelta(hours=overlap_hours)
    old.rotated_at, old.expires_at = now, min(old.expires_at or overlap_end, overlap_end)
    old.save(update_fields=["rotated_at", "expires_at"])
    if not overlap_hours:
        revoke(old)
    note(by, "rotate_key", **describe(key), replaces=old.prefix, overlap_hours=overlap_hours)
    return key, secret


def describe(key: Key) -> dict[str, object]:
    return {
        "name": key.name,
        "role": key.actor.role,
        "holder": key.actor.name,
        "prefix": key.prefix,
        "spaces": sorted(space.slug for space in key.reach),
        "expires_at": key.expires_at and key.expires_at.isoformat(),
    }


def new_actor(name: str, role: str) -> Actor:
    actor = Actor(name=name, role=role, password=make_password(None))
    actor.validate()
    actor.save()
    return actor


def agent_actor(slug: str) -> Actor:
    try:
        validate_unicode_slug(slug)
    except ValidationError:
        raise Invalid(_("An agent's slug has only letters, digits, hyphens and underscores.")) from None
    # Facts name their agent by its slug, so a deleted agent's slug brings back that agent.
    named = Actor.objects.filter(role=Role.AGENT, name=slug)
    named.filter(is_active=False).update(is_active=True)
    return named.first() or new_actor(slug, Role.AGENT)


def slug_for(key_name: str) -> str:
    return slugify(key_name, allow_unicode=True)[:50] or "agent"


def unused_slug(key_name: str) -> str:
    """A key that names no agent gets a new one, so that it never inherits a namesake's spaces."""
    stem = slug_for(key_name)
    taken = set(Actor.objects.filter(role=Role.AGENT, name__startswith=stem).values_list("name", flat=True))
    candidates = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2)))
    return next(slug for slug in candidates if slug not in taken)


def issue(actor: Actor, name: str, expires_at: datetime | None = None, **fields: object) -> tuple[Key, str]:
    if expires_at and expires_at <= timezone.now():
        raise Invalid(_("expires_at: must be in the future."))
    secret = f"ma_{secrets.token_urlsafe(32)}"
    return Key.objects.create(
        actor=actor, name=name, prefix=secret[:9], digest=hashed(secret), expires_at=expires_at, **fields
    ), secret


@transaction.atomic
def revoke_key(by: Actor, key_id: int, reference: str = "") -> Event:
    require(by, ADMINS)
    key = locked(key_id)
    revoke(key, reference)
    return note(by, "revoke_key", name=key.name, prefix=key.prefix)


def locked(key_id: int) -> Key:
    if key := Key.objects.select_for_update().filter(pk=key_id).first():
        return key
    raise NotFound(_("There is no key %d.") % key_id)


def revoke(key: Key, reference: str = "") -> None:
    if key.revoked_at is None:
        key.revoked_at = record_erasure(Erasure.Kind.KEY, key.digest, reference).created_at
        key.save(update_fields=["revoked_at"])


@transaction.atomic
def local_key() -> str:
    """A new admin key for commands on this machine, in place of its last one."""
    name = f"Command line on {socket.gethostname()}"
    earlier = Key.objects.filter(is_local=True, name=name)
    actor = Actor.objects.filter(keys__in=earlier).first() or new_actor("command line", Role.ADMIN)
    earlier.delete()
    return issue(actor, name, is_local=True)[1]
