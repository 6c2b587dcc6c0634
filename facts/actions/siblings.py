"""Facts under the ids of a merged customer are compared, and never combined: one only gives way to another.

So separating the ids again needs only to cut the links between them, whatever was written meanwhile.
"""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from datetime import UTC, datetime
from itertools import combinations

from django.db.models import Q, QuerySet

from facts.actions.merging import refresh_merged
from facts.actions.rechecking import AT_ONCE, recheck_restored, with_vectors
from facts.actions.reconciling import Reconciler, Relation, first
from facts.candidates import Candidates, NewFact
from facts.indexing import hold_model
from facts.meaning import Verdict
from facts.models import Fact, Handling, Review, State, Write
from spaces import merged, sql
from spaces.journal import Journal, extend
from spaces.locks import lock
from spaces.models import Actor, Change, Event, Scope, Space

NEVER = datetime.max.replace(tzinfo=UTC)


def are_siblings(one: Scope, other: Scope, ids: list[str]) -> bool:
    """`ids` are those of the first one's customer."""
    code = other.labels.get("customer")
    return one != other and code in ids and other.labels == one.labels | {"customer": code}


def compare_written(journal: Journal, written: Sequence[NewFact], locked: Collection[Scope]) -> None:
    """The new facts of one write, with the siblings among its scopes."""
    scopes = [scope for scope in locked if scope.size and "customer" in scope.labels]
    ids = sql.merged_ids([scope.labels["customer"] for scope in locked if "customer" in scope.labels])
    for own in {each.fact.scope for each in written if each.fact.scope.labels.get("customer") in ids}:
        for other in (scope for scope in scopes if are_siblings(own, scope, ids[own.labels["customer"]])):
            compare(journal, [each for each in written if each.fact.scope == own], other)


def compare(journal: Journal, facts: Sequence[NewFact], other: Scope) -> None:
    journal.flush()
    facts = [each for each in facts if each.fact.state == State.LIVE and each.fact.handling == Handling.PLAIN]
    as_if_there = [NewFact(copy(each.fact), each.vector) for each in facts]
    for each in as_if_there:
        each.fact.scope, each.fact.pk = other, None
    reconciler = Reconciler(journal, Candidates(journal.space, as_if_there))
    for number, each in enumerate(facts):
        settle(
            reconciler, each.fact, reconciler.relations(number, as_if_there[number].fact, may_supersede=True)
        )
    refresh_merged(journal, reconciler.lost_members)


def settle(reconciler: Reconciler, fact: Fact, relations: list[Relation]) -> None:
    live = [each for each in relations if each.head.state == State.LIVE]
    if same := first(live, Verdict.SAME):
        if same.fact is same.head and standing(fact) >= standing(same.fact):
            reconciler.supersede(same.fact, fact)
        else:
            reconciler.supersede(fact, same.head)
    elif pruned := first([each for each in relations if each.head.state == State.EXCLUDED], Verdict.SAME):
        reconciler.journal.change(fact, status=State.HELD)
        reconciler.queue(Review.Reason.RESTATED, pruned, fact, is_new=True)
    else:
        reconciler.settle(fact, live, is_new=False)


def standing(fact: Fact) -> tuple[datetime, float, datetime]:
    """Of two that say the same, the one that stays is the longer-lived, then the more important, then the newer."""
    return fact.expires_at or NEVER, fact.importance, fact.observed_at


def scopes_of(codes: Iterable[str]) -> QuerySet[Scope]:
    return Scope.objects.filter(merged.any_of(Q(labels__contains={"customer": code}) for code in codes))


def follow_merges(actor: Actor | None, codes: Sequence[str], compares: bool = True) -> None:
    """Once these ids have been merged or separated. Each space that this changes gets an event."""
    for space in Space.objects.filter(id__in=scopes_of(codes).values("space")).order_by("id"):
        hold_model(space)
        scopes = lock(scopes_of(codes).filter(space=space, size__gt=0))
        ids = {scope: merged.ids_of(scope.labels["customer"]) for scope in scopes}
        freed = [
            pk
            for own in scopes
            for pk in cut_links(own, [each for each in scopes if each.labels["customer"] not in ids[own]])
        ]
        if compares:
            with extend(Event(space=space, actor=actor, verb="recheck")) as journal:
                recheck_restored(journal, freed)
                for own, other in combinations(scopes, 2):
                    if are_siblings(own, other, ids[own]):
                        compare_all(journal, *sorted((own, other), key=lambda scope: scope.size))
            if not journal.event.undoable:
                journal.event.delete()


def compare_all(journal: Journal, own: Scope, other: Scope) -> None:
    journal.flush()
    ids = list(Fact.objects.live().filter(scope=own).order_by("id").values_list("id", flat=True))
    for start in range(0, len(ids), AT_ONCE):
        compare(journal, with_vectors(journal.space, ids[start : start + AT_ONCE]), other)
    journal.flush()
    hold_if_pruned(journal, other, own)


def hold_if_pruned(journal: Journal, own: Scope, other: Scope) -> None:
    """The other way round, only an exclusion can still be news."""
    pruned = Fact.objects.filter(scope=other, status=State.EXCLUDED).values("digest")
    same = Fact.objects.live().filter(scope=own, digest__in=pruned).values_list("id", flat=True)
    compare(journal, with_vectors(journal.space, list(same)), other)


def cut_links(own: Scope, strangers: list[Scope]) -> list[int]:
    """Leaves no trace, since an undo must not link two people again. Returns the facts that are live once more."""
    if not strangers:
        return []
    theirs, facts = Fact.objects.filter(scope__in=strangers), Fact.objects.filter(scope=own)
    changes = Change.objects.filter(scope=own, table=Fact._meta.label_lower)
    pairs = Review.objects.filter(first__in=theirs, second__in=facts)
    held = facts.filter(status=State.HELD, id__in=pairs.values("second"))
    freed = list(
        (facts.filter(successor__in=theirs, status=State.SUPERSEDED) | held).values_list("id", flat=True)
    )
    their_ids = list(theirs.values_list("id", flat=True))
    changes.filter(
        Q(after__successor_id__in=their_ids)
        | Q(before__successor_id__in=their_ids)
        | Q(row__in=held.values("id"), before__status=State.LIVE, after__status=State.HELD)
    ).delete()
    facts.filter(successor__in=theirs).update(successor=None)
    facts.filter(id__in=freed).update(status=State.LIVE)
    Change.objects.filter(table=Review._meta.label_lower, row__in=pairs.values("id")).delete()
    pairs.delete()
    their_runs = Write.objects.filter(scope__in=strangers).exclude(run="").values("run")
    closings = Event.objects.filter(scope=own, verb="close", run__in=their_runs, undone=False)
    facts.filter(id__in=changes.filter(event__in=closings).values("row")).update(closed_at=None)
    closings.delete()
    return freed
