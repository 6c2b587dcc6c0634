"""A customer's memories as their page lays them out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db.models import BigIntegerField, F, Q, QuerySet
from django.db.models.functions import Cast, Extract, Greatest

from customers.queries.briefings import briefing_seen
from customers.queries.memories import memories, with_quotes
from facts.models import Fact, Handling, Kind, Outcome, Review, State, Write
from facts.models.facts import OPEN
from facts.overlap import coverage
from facts.queries.reviews import waiting
from runs.models import LAST_ACTIVE, Run
from runs.queries.runs import visible_runs
from spaces import merged
from spaces.access import visible_spaces
from spaces.merged import ids_of
from spaces.models import Actor, Change, Event, MergedId, Space
from spaces.paging import Page, paginate

FOLLOW_UPS_SHOWN, CONVERSATIONS_SHOWN = 50, 10
SAME_WORDS = 0.8
FIRST_KINDS = (Kind.PROFILE, Kind.PREFERENCE)


@dataclass
class Memory:
    fact: Fact
    wording: Write
    contradicts: list[Fact]

    @property
    def staff(self) -> Actor | None:
        """The person who gave it these words, if no agent did."""
        writer = self.wording.actor
        is_own = self.wording.outcome != Outcome.MERGED
        return writer if writer and is_own and not writer.is_agent else None

    @property
    def is_corrected(self) -> bool:
        return bool(self.staff) and self.wording.outcome == Outcome.REPLACED

    @property
    def quote(self) -> str:
        """Only if it says more than the memory does, and is not what a correction overruled."""
        quote = getattr(self.fact, "quote", None) or ""
        if self.is_corrected or self.fact.handling == Handling.SUMMARY or quote in self.fact.content:
            return ""
        return quote if coverage(quote, self.fact.content) < SAME_WORDS else ""


@dataclass
class Talk:
    run: Run
    briefing: dict[str, Any]
    summaries: list[Memory]


@dataclass
class Overview:
    follow_ups: list[Memory]
    others: Page[Memory]
    talks: Page[Talk]
    asked_in: list[Space]  # Where a request of theirs to be forgotten waits.

    @property
    def has_memories(self) -> bool:
        return bool(self.follow_ups or self.others.items or any(talk.summaries for talk in self.talks.items))

    @property
    def groups(self) -> list[tuple[Kind, list[Memory]]]:
        kinds = dict.fromkeys([*FIRST_KINDS, *Kind])
        grouped = [(kind, [each for each in self.others.items if each.fact.kind == kind]) for kind in kinds]
        return [(kind, alike) for kind, alike in grouped if alike]


def overview(
    actor: Actor, code: str, as_of: datetime | None, cursor: str | None, earlier: str | None
) -> Overview:
    """`cursor` pages the memories that are neither open nor in the timeline, and `earlier` the conversations."""
    runs = visible_runs(actor).filter(conversation__customer__in=ids_of(code), draft=False)
    if as_of:
        runs = runs.filter(Q(started_at__lte=as_of) | Q(ended_at__lte=as_of))
    runs = runs.select_related("conversation").defer("messages", "document", "dropped")
    # By when they took place, since earlier calls may be delivered late.
    timed = runs.annotate(
        second=Greatest(Cast(Extract(LAST_ACTIVE, "epoch", tzinfo=UTC), BigIntegerField()), 0)
    )
    talks = paginate(timed, earlier, CONVERSATIONS_SHOWN, ["-second", "-id"])
    facts = with_quotes(memories(actor, code, as_of=as_of), as_of)
    soonest_first = facts.filter(OPEN).order_by(F("due_on").asc(nulls_last=True), "-observed_at", "-id")
    follow_ups = list(soonest_first[:FOLLOW_UPS_SHOWN])
    names = [run.name for run in talks.items]
    summaries = list(facts.filter(handling=Handling.SUMMARY, run__in=names).order_by("id"))
    others = paginate(facts.exclude(id__in=[fact.pk for fact in follow_ups + summaries]), cursor)
    shown = described([*follow_ups, *summaries, *others.items], is_past=bool(as_of))
    return Overview(
        [shown[fact] for fact in follow_ups],
        others.map(shown.__getitem__),
        talks.map(
            lambda run: Talk(
                run, briefing_seen(actor, run), [shown[fact] for fact in summaries if fact.run == run.name]
            )
        ),
        [] if as_of else list(visible_spaces(actor).filter(id__in=requests_of(code).values("space"))),
    )


def requests_of(code: str) -> QuerySet[Review]:
    theirs = merged.contains("scope__labels", {"customer": code})
    return Review.objects.filter(theirs, reason=Review.Reason.FORGET, status=Review.OPEN)


def last_merge(code: str) -> Event | None:
    rows = MergedId.objects.filter(code__in=ids_of(code))
    changes = Change.objects.filter(table=MergedId._meta.label_lower, row__in=rows.values("pk"))
    merges = Event.objects.filter(id__in=changes.values("event"), verb="merge_customers", undone=False)
    return merges.select_related("actor").order_by("id").last()


def described(facts: Sequence[Fact], is_past: bool) -> dict[Fact, Memory]:
    wordings = Write.objects.select_related("actor").in_bulk([fact.wording_id for fact in facts])
    conflicts = waiting().filter(Q(first__in=facts) | Q(second__in=facts), reason=Review.Reason.CONFLICT)
    rivals = defaultdict(list)
    for review in [] if is_past else conflicts.select_related("first", "second").order_by("id"):
        first, second = review.facts
        if State.HELD not in (first.status, second.status):
            rivals[first].append(second)
            rivals[second].append(first)
    return {fact: Memory(fact, wordings[fact.wording_id], rivals[fact]) for fact in facts}
