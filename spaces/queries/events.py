from datetime import datetime
from typing import Any

from django.apps import apps
from django.db.models import BigIntegerField, Case, CharField, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from spaces.access import ADMINS, CURATORS, STAFF, Grant, require, visible_spaces
from spaces.errors import NotFound
from spaces.models import Access, Actor, Change, Event, Space
from spaces.queries.scopes import containing
from spaces.values import Labels
from spaces.verbs import AUDIT_VERBS

SHOWN_CHANGES = 50
SUBJECTS = {"customers.customer": "code", "runs.run": "name"}


def changes_of(event: int | OuterRef) -> QuerySet[Change]:
    """In order. Asked with `=`, Postgres may walk all changes by id, once a few imports have made most of them."""
    return Change.objects.filter(event__gte=event, event__lte=event).order_by("event_id", "id")


def described() -> QuerySet[Event]:
    """Events with `about`, the label of the first row that each changed."""
    first = changes_of(OuterRef("pk")).exclude(label="").values("label")[:1]
    return Event.objects.select_related("actor", "scope", "space").annotate(about=Subquery(first))


def reads_for_other_spaces(viewer: Actor) -> Q:
    """A read holds a customer's id and words. It is hidden from those who see only a handbook that it consulted.

    Such a read is for someone of whom its space holds nothing, by an agent that has spaces beyond the viewer's.
    """
    beyond = Access.objects.exclude(space__in=visible_spaces(viewer)).values("actor")
    known_here = Q(scope__size__gt=0) & ~Q(scope__labels={}) | Q(scope__labels={}, run="")
    return Q(is_read=True, actor__in=beyond) & ~known_here


def log(
    grant: Grant,
    *,
    verb: str = "",
    actor: str = "",
    run: str = "",
    who: str = "",
    in_run: str = "",
    scope: Labels | None = None,
    before: datetime | None = None,
) -> QuerySet[Event]:
    """`actor` and `run` are whole names; `who` and `in_run` are any part of one."""
    grant.require(CURATORS)
    conditions = {
        "verb": verb,
        "actor__name": actor,
        "run": run,
        "actor__name__icontains": who,
        "run__icontains": in_run,
        "created_at__lt": before,
    }
    events = described().filter(
        space=grant.space, **{name: value for name, value in conditions.items() if value}
    )
    if grant.actor and not grant.actor.is_admin:
        events = events.exclude(reads_for_other_spaces(grant.actor))
    if scope:
        scopes = containing(grant, scope)
        touched = Change.objects.filter(scope__in=scopes).values("event")
        events = events.filter(Q(scope__in=scopes) | Q(id__in=touched))
    return events


def with_subjects(events: QuerySet[Event]) -> QuerySet[Event]:
    """An audit event's `about` is the present id of the row that it points at, and null once that is erased."""
    row = Cast(KT("detail__row"), BigIntegerField())
    subjects = [
        When(
            verb__in=AUDIT_VERBS,
            detail__table=table,
            then=Subquery(apps.get_model(table)._base_manager.filter(pk=OuterRef("subject")).values(field)),
        )
        for table, field in SUBJECTS.items()
    ]
    return events.alias(subject=row).annotate(
        about=Case(*subjects, default="about", output_field=CharField())
    )


def workspace_log(
    viewer: Actor,
    *,
    verb: str = "",
    who: str = "",
    since: datetime | None = None,
    before: datetime | None = None,
) -> QuerySet[Event]:
    """`who` is any part of the actor's name, or of the account that a failed sign-in named."""
    require(viewer, ADMINS)
    conditions = {"verb": verb, "created_at__gte": since, "created_at__lt": before}
    events = with_subjects(described()).filter(
        Q(space=None) | Q(space__in=list(Space.objects.all()), verb="erase"),
        **{name: value for name, value in conditions.items() if value},
    )
    if who:
        events = events.filter(
            Q(actor__name__icontains=who) | Q(verb="fail_sign_in", detail__name__icontains=who)
        )
    return events


def get_event(actor: Actor, event_id: int) -> Event:
    """Support staff reach only their own events, which is enough to take back a slip."""
    events = with_subjects(described()).filter(pk=event_id)
    if not actor.is_admin:
        spaces = visible_spaces(actor)
        elsewhere = Change.objects.filter(event=event_id, scope__isnull=False).exclude(
            scope__space__in=spaces
        )
        own = Q(~Exists(elsewhere), ~Q(verb__in=AUDIT_VERBS), space=None, actor=actor)
        events = events.filter(Q(space__in=spaces) | own).exclude(reads_for_other_spaces(actor))
    if event := events.first():
        require(actor, STAFF if event.actor == actor else CURATORS)
        return event
    raise NotFound(_("There is no event %d.") % event_id)


def as_json(event: Event) -> dict[str, Any]:
    about = getattr(event, "about", None)
    return {
        "id": event.pk,
        "verb": event.verb,
        "actor": event.actor.name if event.actor else "system",
        "created_at": event.created_at,
        "scope": event.scope.labels if event.scope else None,
        "run": event.run or None,
        "undoable": event.undoable and not event.undone,
        "undone": event.undone,
        "detail": ({"about": about} if about else {}) | event.detail,
    }


def with_changes(event: Event) -> dict[str, Any]:
    changes = changes_of(event.pk).values("table", "row", "label", "before", "after")
    return as_json(event) | {"change_count": changes.count(), "changes": list(changes[:SHOWN_CHANGES])}
