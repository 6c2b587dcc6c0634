"""Marks sensitive facts however they arrived, with the classifier that extraction uses. It never clears a mark."""

import time

from django.db import transaction
from django.db.models import F, Q, QuerySet

from facts.models import Fact
from facts.models.facts import UNSCREENED
from runs.extraction import clauses
from runs.extraction.passages import SENSITIVE_ODDS
from runs.extraction.types import Message
from spaces.models import Space

AT_ONCE = 50
CHARACTERS_READ = 2_000


def unscreened() -> QuerySet[Fact]:
    return Fact.objects.filter(UNSCREENED)


def is_sensitive(texts: list[str]) -> list[bool]:
    read = clauses.read_each([[Message("customer", text[:CHARACTERS_READ])] for text in texts])
    return [any(clause.odds("sensitive") > SENSITIVE_ODDS for clause in each) for each in read]


def screen(space: Space, seconds: float) -> int:
    """The newest first, until the time is up. Returns how many were read."""
    deadline, count = time.monotonic() + seconds, 0
    waiting = unscreened().filter(space=space).order_by("-id").values_list("id", "wording", "content")
    batch = list(waiting[:AT_ONCE])
    while batch:
        ids, wordings, texts = map(list, zip(*batch, strict=True))
        mark(wordings, [pk for pk, found in zip(wordings, is_sensitive(texts), strict=True) if found])
        count += len(batch)
        batch = list(waiting.filter(id__lt=ids[-1])[:AT_ONCE]) if time.monotonic() < deadline else []
    return count


@transaction.atomic
def mark(read: list[int], sensitive: list[int]) -> None:
    """It waits for no one: a fact that is busy, or was reworded meanwhile, is read again the next time."""
    free = Fact.objects.filter(wording__in=read).select_for_update(no_key=True, skip_locked=True)
    Fact.objects.filter(id__in=list(free.values_list("id", flat=True))).update(
        screened=F("wording"), sensitive=Q(sensitive=True) | Q(wording__in=sensitive)
    )
