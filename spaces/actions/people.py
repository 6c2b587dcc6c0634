"""People and their access. `by` is None for a command run on the server's own machine."""

from collections.abc import Iterable

from axes.utils import reset as forget_failed_logins
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.password_validation import validate_password
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from spaces.access import ADMINS, PEOPLE, Grant, require
from spaces.actions.erasures import record_erasure
from spaces.errors import Conflict, Invalid, NotFound
from spaces.journal import note, record
from spaces.models import Access, Actor, Erasure, Event, LoginLink, Role, Space
from spaces.queries.actors import people
from spaces.queries.erasures import erasures_of


def setup_token() -> str | None:
    """The secret part of the link that creates the first admin. It ends once there has been one."""
    # A change of groups can take the last admin away, and the link may still be in an old server log.
    made = Event.objects.filter(space=None, verb__in=["add_person", "change_person", "apply_groups"])
    if people().filter(role=Role.ADMIN).exists() or made.filter(detail__role=Role.ADMIN).exists():
        return None
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:40]


def check_setup_token(token: str) -> None:
    expected = setup_token()
    if expected is None or not constant_time_compare(token, expected):
        raise NotFound(_("This set-up link has been used or is not valid. Log in instead."))


def lock_people() -> None:
    """Rules about the first and the last admin count rows, so their writers take turns."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('people'), 0)")


@transaction.atomic
def create_first_admin(token: str, username: str, password: str) -> Actor:
    lock_people()
    check_setup_token(token)
    return create_person(None, username, password, Role.ADMIN)


@transaction.atomic
def create_person(
    by: Actor | None,
    username: str,
    password: str | None,
    role: str,
    spaces: Iterable[Space] = (),
    email: str = "",
) -> Actor:
    """Without a password, they get in by a one-time link or through the identity provider."""
    if by:
        require(by, ADMINS)
    lock_people()
    if not username:
        raise Invalid(_("username: must not be blank"))
    if people().filter(username__iexact=Actor.normalize_username(username)).exists():
        raise Conflict(_("There is already a person named “%s”.") % username)
    if email and people().filter(email=email.lower()).exists():
        raise Conflict(_("email: another person has this address."))
    person = Actor(name=username, username=username, role=staff_role(role), email=email.lower())
    if password is None:
        person.set_unusable_password()
    else:
        set_password(person, password)
    person.validate()
    person.save()
    person.spaces.set(spaces)
    note(by, "add_person", **describe(person))
    return person


@transaction.atomic
def update_person(
    by: Actor, person: Actor, *, role: str, spaces: Iterable[Space], is_active: bool, password: str = ""
) -> Event:
    require(by, ADMINS)
    lock_people()
    if person.is_active != is_active:
        set_active(person, is_active)
    person.role = staff_role(role)
    if password:
        set_password(person, password)
    person.save(update_fields=["is_active", "role", *(["password"] if password else [])])
    person.spaces.set(spaces)
    if not people().filter(role=Role.ADMIN, is_active=True).exists() and by.username:
        raise Conflict(_("This is the last admin. Make someone else an admin first."))
    return note(by, "change_person", **describe(person), new_password=bool(password))


def set_active(person: Actor, is_active: bool) -> None:
    """Their sessions and link end, or reactivating them would let an old browser back in."""
    person.is_active = is_active
    end_sessions(person)
    LoginLink.objects.filter(person=person).delete()
    if is_active:
        erasures_of(person.username).filter(kind=Erasure.Kind.PERSON).delete()
    else:
        record_erasure(Erasure.Kind.PERSON, person.username)


def end_sessions(person: Actor) -> None:
    theirs = [
        session.pk
        for session in Session.objects.filter(expire_date__gt=timezone.now()).iterator()
        if session.get_decoded().get(SESSION_KEY) == str(person.pk)
    ]
    Session.objects.filter(pk__in=theirs).delete()


def staff_role(role: str) -> str:
    if role not in PEOPLE:
        raise Invalid(_("role: a person is an admin, an operator, support or a viewer."))
    return role


def set_password(person: Actor, password: str) -> None:
    if person.uses_sso:
        raise Conflict(_("This person logs in through the identity provider, and has no password here."))
    try:
        validate_password(password, person)
    except ValidationError as error:
        raise Invalid.from_django(error) from None
    person.set_password(password)
    LoginLink.objects.filter(person__username=person.username).delete()
    forget_failed_logins(username=person.username)


@transaction.atomic
def reset_password(person: Actor, password: str) -> Event:
    """For an admin who has nobody else to ask."""
    set_password(person, password)
    person.save(update_fields=["password"])
    return note(None, "change_person", **describe(person), new_password=True)


@transaction.atomic
def change_own_password(person: Actor, password: str) -> Event:
    set_password(person, password)
    person.save(update_fields=["password"])
    return note(person, "change_password", name=person.name)


def describe(actor: Actor) -> dict[str, object]:
    slugs = [space.slug for space in actor.spaces.all()]
    return {"name": actor.name, "role": actor.role, "active": actor.is_active, "spaces": slugs}


def allow(grant: Grant, actor: Actor, shared_writes: bool = False) -> Event:
    grant.require(ADMINS)
    with record(grant, "allow", name=actor.name, role=actor.role, shared_writes=shared_writes) as journal:
        Access.objects.update_or_create(
            actor=actor, space=grant.space, defaults={"shared_writes": shared_writes}
        )
    return journal.event


def disallow(grant: Grant, actor: Actor) -> Event:
    grant.require(ADMINS)
    with record(grant, "disallow", name=actor.name, role=actor.role) as journal:
        Access.objects.filter(actor=actor, space=grant.space).delete()
        grant.space.keys.remove(*actor.keys.all())
    return journal.event
