"""Who signed in, and who looked at or took away what.

These events have no space, so only admins see them, and no retention or tally counts them. They have no scope to be
erased with either, so they point at a customer or a run by its row's number, which names nobody once the row is gone.
"""

from datetime import timedelta
from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from spaces.journal import note
from spaces.models import Actor, Event
from spaces.queries.actors import account_named

SAME_VISIT = timedelta(minutes=5)
SAME_ATTACK = timedelta(minutes=15)
ADDRESSES_KEPT = 10


def pointer(rows: QuerySet[Any]) -> dict[str, Any]:
    """To the first of the rows, if there is one."""
    row = rows.values_list("pk", flat=True).first()
    return {"table": rows.model._meta.label_lower, "row": row} if row else {}


def recent(verb: str, within: timedelta) -> QuerySet[Event]:
    return Event.objects.filter(space=None, verb=verb, created_at__gt=timezone.now() - within)


def log_opening(actor: Actor, verb: str, rows: QuerySet[Any]) -> None:
    """An agent's reads are in its spaces' logs already, so its calls run no statement here."""
    if actor.is_agent or not (subject := pointer(rows)):
        return
    if not recent(verb, SAME_VISIT).filter(actor=actor, detail=subject).exists():
        note(actor, verb, **subject)


def address_of(request: HttpRequest | None) -> str:
    return request.META.get("REMOTE_ADDR", "") if request else ""


def log_sign_in(request: HttpRequest, user: Actor, **_signal: Any) -> None:
    backend = request.session.get(BACKEND_SESSION_KEY, "").rpartition(".")[2]
    note(user, "sign_in", address=address_of(request), backend=backend)


def log_sign_out(request: HttpRequest, user: Actor | None, **_signal: Any) -> None:
    if user:
        note(user, "sign_out", address=address_of(request))


@transaction.atomic
def log_failed_sign_in(
    credentials: dict[str, Any], request: HttpRequest | None = None, **_signal: Any
) -> None:
    """Failures are counted in one event for each account, and one for all other names, so a flood adds no rows."""
    name = account_named(credentials.get("username"))
    earlier = recent("fail_sign_in", SAME_ATTACK).filter(detail__name=name).select_for_update(no_key=True)
    event = earlier.last() or Event(
        verb="fail_sign_in", detail={"name": name, "attempts": 0, "addresses": []}
    )
    addresses = dict.fromkeys(filter(None, [*event.detail["addresses"], address_of(request)]))
    event.detail |= {"attempts": event.detail["attempts"] + 1, "addresses": list(addresses)[:ADDRESSES_KEPT]}
    event.save()
