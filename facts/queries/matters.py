"""Which open issues and promises a person means when they say that something is put right."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import numpy as np

from facts import duration
from facts.call_summaries import CallSummary
from facts.dates import unresolved
from facts.embedding.embedders import built_in
from facts.meaning.conflicts import identifiers
from facts.meaning.reading import read
from facts.models import Fact, Handling, Matter
from facts.overlap import coverage
from spaces.merged import with_siblings
from spaces.models import Space
from spaces.scopes import digest
from spaces.values import Labels

CONSIDERED = 30
SAME_SUBJECT, CLEAR_LEAD = 0.45, 0.1
SAME_WORDS = 0.4  # What it adds to the cosine if the fix has only words of the problem.


def open_before(space: Space, labels: Labels, moment: datetime) -> list[Fact]:
    facts = Fact.objects.open().filter(
        scope__space=space, scope__digest__in=map(digest, with_siblings(labels)), observed_at__lt=moment
    )
    return list(facts.exclude(handling=Handling.PERSONAL).order_by("-observed_at")[:CONSIDERED])


def resolved_by(fixes: Sequence[str], matters: Sequence[Fact]) -> list[Fact]:
    """Those of which every open part is resolved: a parcel that has come settles no promised refund."""
    owners = [(fact, part) for fact in matters for part in open_parts(fact)]
    if not (fixes and owners):
        return []
    fixes, parts = [unresolved(each) for each in fixes], [unresolved(part) for _fact, part in owners]
    scores = duration.same_subject(built_in().embed(fixes), built_in().embed(parts))
    scores += SAME_WORDS * np.array([[coverage(fix, part) for part in parts] for fix in fixes])
    numbers = [numbers_in(fact.content) for fact, _part in owners]
    settled = {at for fix, row in zip(fixes, scores, strict=True) for at in meant(fix, row.tolist(), numbers)}
    left = {fact for at, (fact, _part) in enumerate(owners) if at not in settled}
    return [fact for fact in dict.fromkeys(fact for fact, _part in owners) if fact not in left]


def open_parts(fact: Fact) -> list[str]:
    if fact.handling != Handling.SUMMARY:
        return [fact.content]
    summary = CallSummary.parse(fact.content)
    return summary.promised if fact.matter == Matter.PROMISE else [" ".join(summary.issue)]


def numbers_in(text: str) -> set[str]:
    """Of orders, tickets and the like."""
    return {
        number for item in CallSummary.parse(unresolved(text)).items for number in identifiers(read(item))
    }


def meant(fix: str, scores: list[float], numbers: list[set[str]]) -> Iterator[int]:
    """The positions of the parts that the fix is about. Of two orders that it might be, neither."""
    named = numbers_in(fix)
    possible = [at for at, own in enumerate(numbers) if not (named and own) or named & own]
    best = max((scores[at] for at in possible), default=0)
    near = [at for at in possible if scores[at] >= max(SAME_SUBJECT, best - CLEAR_LEAD)]
    if len({frozenset(numbers[at]) for at in near if numbers[at]}) < 2:
        yield from near
