"""Reads the dates of facts that an older release stored, whether they came by an upgrade or in an archive."""

import time

from django.db import transaction

from facts import timing
from facts.models import Fact, Handling, Outcome
from facts.timing import Timing

AT_ONCE = 500


def time_old_facts(seconds: float) -> None:
    """The newest first, until the time is up."""
    deadline = time.monotonic() + seconds
    waiting = Fact.objects.filter(timed=False).select_related("scope", "wording").order_by("-id")
    batch = list(waiting[:AT_ONCE])
    while batch:
        store([fact.pk for fact in batch], {fact.wording_id: timing_of(fact) for fact in batch})
        batch = list(waiting.filter(id__lt=batch[-1].pk)[:AT_ONCE]) if time.monotonic() < deadline else []


def timing_of(fact: Fact) -> Timing:
    if fact.handling == Handling.SUMMARY:
        return timing.of_summary(fact.content, fact.observed_at, fact.matter)
    # Undoing an old replacement would bring back other words, and leave these dates on them.
    if Timing.on(fact) or fact.sensitive or fact.wording.outcome in (Outcome.REPLACED, Outcome.MERGED):
        return Timing.on(fact)
    return timing.of_statement(fact.content, fact.kind, fact.scope.labels, fact.observed_at)


@transaction.atomic
def store(ids: list[int], by_wording: dict[int, Timing]) -> None:
    """It waits for no one: a fact that is busy, or was reworded meanwhile, is read again the next time."""
    same = Fact.objects.filter(id__in=ids, wording__in=by_wording)
    free = dict(same.select_for_update(no_key=True, skip_locked=True).values_list("id", "wording"))
    Fact.objects.filter(id__in=free).update(timed=True)
    for pk, wording in free.items():
        if by_wording[wording]:
            Fact.objects.filter(pk=pk, matter="").update(**vars(by_wording[wording]))
