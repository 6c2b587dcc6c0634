"""Taking facts out of use and bringing them back. None of this destroys anything."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from facts.drafts import Selection
from facts.models import Fact, State
from facts.queries.facts import selected
from spaces.access import CURATORS, WRITERS, Grant
from spaces.errors import Conflict, Invalid
from spaces.journal import Journal, record
from spaces.locks import lock_scopes_of, scope_row
from spaces.models import Event


def locked(fact: Fact) -> Fact:
    """The fact as it is once its scope is ours."""
    row = Fact.objects.present().filter(pk=fact.pk)
    lock_scopes_of(row)
    if current := row.select_related("scope", "space").first():
        return current
    raise Conflict(_("Fact %d was undone or erased meanwhile.") % fact.pk)


def exclude(grant: Grant, fact: Fact) -> tuple[Fact, Event]:
    grant.require_writable(fact.scope.labels)
    with record(grant, "exclude", fact=fact.pk) as journal:
        fact = locked(fact)
        journal.event.scope = fact.scope
        journal.change(fact, status=State.EXCLUDED)
    return fact, journal.event


def restore(grant: Grant, fact: Fact) -> tuple[Fact, Event]:
    grant.require(CURATORS)
    with record(grant, "restore", fact=fact.pk) as journal:
        fact = locked(fact)
        journal.event.scope = fact.scope
        if not restore_rows(journal, Fact.objects.filter(pk=fact.pk)):
            raise Conflict(_("Only an excluded, expired or superseded fact can be restored."))
    fact.refresh_from_db()
    return fact, journal.event


def restore_rows(journal: Journal, facts: QuerySet[Fact]) -> int:
    past = Q(expires_at__lte=timezone.now())
    facts = facts.filter(Q(status__in=[State.EXCLUDED, State.SUPERSEDED]) | Q(past, status=State.LIVE))
    live: dict[str, Any] = {"status": State.LIVE, "successor_id": None}
    return journal.change_all(facts.exclude(past), **live) + journal.change_all(
        facts.filter(past), **live, expires_at=None
    )


def exclude_all(grant: Grant, selection: Selection) -> Event:
    grant.require(CURATORS)
    with record(grant, "exclude") as journal:
        facts = begin_bulk(journal, grant, selection).exclude(status=State.EXCLUDED)
        journal.event.detail["count"] = journal.change_all(facts, status=State.EXCLUDED)
    return journal.event


def restore_all(grant: Grant, selection: Selection) -> Event:
    grant.require(CURATORS)
    with record(grant, "restore") as journal:
        journal.event.detail["count"] = restore_rows(journal, begin_bulk(journal, grant, selection))
    return journal.event


def expiring(grant: Grant, selection: Selection) -> QuerySet[Fact]:
    """The facts that `expire_all` would expire."""
    grant.require(WRITERS)
    if selection.is_everything:
        raise Invalid(_("Give at least one condition: scope, kind, metadata or before."))
    if not grant.is_agent:
        return selected(grant, selection).live()
    # An agent reads shared facts along with its customer's, but removes only within the scope that it names.
    labels = grant.write_scope(selection.scope)
    return selected(grant, selection).live().filter(scope__labels=labels)


def expire_all(grant: Grant, selection: Selection) -> Event:
    facts = expiring(grant, selection)
    with record(grant, "expire") as journal:
        facts = begin_bulk(journal, grant, selection, facts)
        journal.event.detail["count"] = journal.change_all(facts, expires_at=timezone.now())
    return journal.event


def begin_bulk(
    journal: Journal, grant: Grant, selection: Selection, facts: QuerySet[Fact] | None = None
) -> QuerySet[Fact]:
    """Lock the selected facts and note the conditions."""
    facts = selected(grant, selection) if facts is None else facts
    # Text to match might quote anyone, and only a scoped event is erased with its person.
    private = {"ids", "scope"} if selection.scope else {"ids", "contains", "metadata"}
    journal.event.detail |= selection.model_dump(mode="json", exclude_defaults=True, exclude=private)
    if selection.scope:
        journal.event.scope = scope_row(grant.space, selection.scope)
    return facts.filter(scope__in=lock_scopes_of(facts)).order_by("id")
