"""Undo, for events that touch facts. Of long work, what has been built upon can stay while the rest is undone."""

from django.db.models import Q, QuerySet
from django.utils.translation import ngettext

from facts.actions.siblings import follow_merges
from facts.models import Fact, Review, Write
from facts.queries.duplicates import check_undo
from spaces.actions.merges import find_roots, lock_merges
from spaces.actions.undo import built_upon, take_back
from spaces.errors import Conflict
from spaces.locks import changing, lock_scopes_of
from spaces.models import Actor, Event, MergedId, Tracked
from spaces.queries.events import get_event

DIVISIBLE = ("import", "consolidate", "write", "exclude", "expire", "restore")
NAMED = 3


class PartlyBuiltUpon(Conflict):
    """The rest of the event could be undone."""


@changing()
def undo(actor: Actor, event_id: int, rest: bool = False) -> Event:
    if rest and get_event(actor, event_id).verb in DIVISIBLE:
        return undo_rest(actor, get_event(actor, event_id))
    try:
        event = take_back(actor, event_id)
    except Conflict as error:
        raise offer_rest(get_event(actor, event_id), error) from None
    check_undo(event)
    repointed = event.changes.filter(table=MergedId._meta.label_lower).values("row")
    if codes := list(MergedId.objects.filter(id__in=repointed).values_list("code", flat=True)):
        lock_merges()
        follow_merges(actor, find_roots(codes))
    return event


def undo_rest(actor: Actor, event: Event) -> Event:
    lock_scopes_of(event.changes.all())
    blocked = {(change.table, change.row) for change in built_upon(event)}
    kept = set(staying(event).values_list("id", flat=True))

    def stays(row: Tracked) -> bool:
        if isinstance(row, Review) and {row.first_id, row.second_id} - {None} <= kept and not row.entities:
            return True
        fact = row.pk if isinstance(row, Fact) else row.fact_id if isinstance(row, Write) else None
        return fact in kept or (row._meta.label_lower, row.pk) in blocked

    undone = take_back(actor, event.pk, stays)
    check_undo(undone)
    undone.detail["kept"] = len(kept)
    undone.save(update_fields=["detail"])
    return undone


def staying(event: Event) -> QuerySet[Fact]:
    """The event's facts that were changed later, with any that it merged them into or with."""
    own = Fact.objects.filter(id__in=event.changes.filter(table=Fact._meta.label_lower).values("row"))
    ids = {change.row for change in built_upon(event) if change.table == Fact._meta.label_lower}
    while True:
        heads = own.filter(id__in=ids).exclude(successor=None).values("successor")
        linked = set(own.filter(Q(id__in=heads) | Q(successor__in=ids)).values_list("id", flat=True))
        if linked <= ids:
            return own.filter(id__in=ids).order_by("id")
        ids |= linked


def offer_rest(event: Event, refusal: Conflict) -> Conflict:
    if event.undone or event.verb not in DIVISIBLE:
        return refusal
    kept = staying(event)
    count = kept.count()
    if not 0 < count < event.changes.filter(table=Fact._meta.label_lower).values("row").distinct().count():
        return refusal
    offer = ngettext(
        "To undo all but %(count)d fact (%(names)s), send `rest`.",
        "To undo all but %(count)d facts (%(names)s), send `rest`.",
        count,
    )
    names = ", ".join(f"“{fact.summary}”" for fact in kept[:NAMED])
    return PartlyBuiltUpon(f"{refusal} {offer % {'count': count, 'names': names}}")
