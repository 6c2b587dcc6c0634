"""Taking facts out of use and bringing them back. None of this destroys anything."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from facts.actions.merging import refresh_merged, release
from facts.actions.rechecking import recheck_restored
from facts.actions.summaries import texts_by_scope, trim_summaries
from facts.indexing import hold_model
from facts.inputs import Selection
from facts.models import Fact, Handling, State
from facts.queries.duplicates import refuse_duplicate, repeats
from facts.queries.facts import selected
from spaces.access import CURATORS, WRITERS, Grant
from spaces.errors import Conflict, Forbidden, Invalid
from spaces.journal import Journal, record
from spaces.locks import lock_scopes_of, scope_row
from spaces.merged import with_siblings
from spaces.models import Event


def locked(journal: Journal, fact: Fact) -> Fact:
    """The fact as it is once its scope is ours. The event takes that scope."""
    hold_model(journal.space)
    row = Fact.objects.present().filter(pk=fact.pk)
    lock_scopes_of(row)
    if current := row.select_related("scope").first():
        journal.event.scope = current.scope
        return current
    raise Conflict(_("Fact %d was undone or erased meanwhile.") % fact.pk)


def require_changeable(grant: Grant, fact: Fact) -> None:
    grant.require_writable(fact.scope.labels)
    if grant.is_agent and fact.handling == Handling.PERSONAL:
        raise Forbidden(_("A person wrote this note, so an agent may not change it."))


def exclude(grant: Grant, fact: Fact, run: str = "") -> tuple[Fact, Event]:
    require_changeable(grant, fact)
    with record(grant, "exclude", fact=fact.pk) as journal:
        fact = locked(journal, fact)
        exclude_locked(journal, fact)
        journal.event.run = run
    return fact, journal.event


def exclude_locked(journal: Journal, fact: Fact) -> None:
    release(journal, fact)
    journal.change(fact, status=State.EXCLUDED)
    trim_summaries(journal, texts_by_scope(Fact.objects.filter(pk=fact.pk)))


def restore(grant: Grant, fact: Fact) -> tuple[Fact, Event]:
    grant.require(CURATORS)
    with record(grant, "restore", fact=fact.pk) as journal:
        fact = locked(journal, fact)
        if fact.state == State.LIVE:
            raise Conflict(_("This fact is already live."))
        revive(journal, fact)
    return fact, journal.event


def revive(journal: Journal, fact: Fact) -> None:
    refuse_duplicate(fact)
    release(journal, fact)
    has_expired = fact.expires_at and fact.expires_at <= timezone.now()
    journal.change(
        fact, status=State.LIVE, successor_id=None, expires_at=None if has_expired else fact.expires_at
    )
    recheck_restored(journal, [fact.pk])


def exclude_all(grant: Grant, selection: Selection) -> Event:
    grant.require(CURATORS)
    with record(grant, "exclude") as journal:
        facts = begin_bulk(journal, grant, selection, selected(grant, selection))
        exclude_these(journal, facts.exclude(status=State.EXCLUDED))
    return journal.event


def exclude_these(journal: Journal, facts: QuerySet[Fact]) -> None:
    """Their scopes must be locked."""
    removed = texts_by_scope(facts)
    change_all(journal, facts, status=State.EXCLUDED)
    trim_summaries(journal, removed)


def restore_all(grant: Grant, selection: Selection) -> Event:
    grant.require(CURATORS)
    with record(grant, "restore") as journal:
        facts = begin_bulk(journal, grant, selection, selected(grant, selection))
        past = Q(expires_at__lte=timezone.now())
        facts = facts.exclude(id__in=repeats(facts.filter(past | ~Q(status=State.LIVE))))
        returning = list(facts.filter(past | ~Q(status=State.LIVE)).values_list("id", flat=True))
        change_all(journal, facts.exclude(past | Q(status=State.LIVE)), status=State.LIVE, successor_id=None)
        change_all(journal, facts.filter(past), status=State.LIVE, successor_id=None, expires_at=None)
        recheck_restored(journal, returning)
    return journal.event


def expiring(grant: Grant, selection: Selection) -> QuerySet[Fact]:
    """The facts that `expire_all` would expire. A merged fact may meet the conditions only in part."""
    grant.require(WRITERS)
    if selection.is_everything:
        raise Invalid(_("Give at least one condition: scope, kind, metadata or before."))
    live = selected(grant, selection).live()
    in_use = Fact.objects.live().filter(space=grant.space).exclude(id__in=live.values("id"))
    members = selected(grant, selection, State.CONSOLIDATED).filter(successor__in=in_use)
    facts = live | members
    if grant.is_agent:
        # An agent reads shared facts along with its customer's, but removes only within the scope that it names.
        return facts.filter(scope__labels__in=with_siblings(grant.write_scope(selection.scope))).exclude(
            handling=Handling.PERSONAL
        )
    return facts


def expire_all(grant: Grant, selection: Selection) -> Event:
    return expire_these(grant, expiring(grant, selection), selection)


def expire_these(grant: Grant, facts: QuerySet[Fact], selection: Selection) -> Event:
    """`selection` is what the log says was asked for."""
    facts = facts.exclude(handling=Handling.PERSONAL) if grant.is_agent else facts
    with record(grant, "expire") as journal:
        facts = begin_bulk(journal, grant, selection, facts)
        change_all(journal, facts, status=State.LIVE, successor_id=None, expires_at=timezone.now())
    return journal.event


def begin_bulk(journal: Journal, grant: Grant, selection: Selection, facts: QuerySet[Fact]) -> QuerySet[Fact]:
    """Lock the facts and note the conditions."""
    # Text to match might quote anyone, where no erasure would find it.
    logged = selection.model_dump(
        mode="json", exclude_defaults=True, exclude={"ids", "scope", "contains", "metadata"}
    )
    journal.event.detail = logged | {"count": 0}
    if selection.scope:
        journal.event.scope = scope_row(grant.space, selection.scope)
    hold_model(grant.space)
    return facts.filter(scope__in=lock_scopes_of(facts)).order_by("id")


def change_all(journal: Journal, facts: QuerySet[Fact], **values: object) -> None:
    lost_members = set(facts.filter(status=State.CONSOLIDATED).values_list("successor_id", flat=True))
    journal.event.detail["count"] += journal.change_all(facts, **values)
    refresh_merged(journal, lost_members)
