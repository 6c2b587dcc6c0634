"""Decides what becomes of each write, given the facts around it in its scope."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Q

from facts.candidates import Candidates
from facts.meaning import Verdict
from facts.models import Fact, Handling, Outcome, Review, State, Write
from facts.models.facts import UNDONE
from facts.restatement import by_wording, folded, judge, resembles
from facts.summaries import content_digest
from spaces.journal import Journal

CONFLICTS_PER_WRITE = 2


@dataclass(frozen=True)
class Advice:
    """What an extractor adds to a write. It names facts by their wordings, so one that has changed is left alone."""

    is_doubtful: bool = False
    restates: tuple[int, ...] = ()
    updates: tuple[int, ...] = ()
    replaces: Fact | None = None  # Once a person has approved the write.


@dataclass
class Relation:
    fact: Fact
    head: Fact  # What agents see in its place: itself, or what it was consolidated into.
    cosine: float | None
    verdict: Verdict

    @property
    def reason(self) -> Review.Reason:
        is_duplicate = self.verdict in (Verdict.SAME, Verdict.MAYBE_SAME)
        return Review.Reason.DUPLICATE if is_duplicate else Review.Reason.CONFLICT


class Reconciler:
    def __init__(
        self,
        journal: Journal,
        candidates: Candidates,
        approve_first: bool = False,
        advice: Sequence[Advice] = (),
    ) -> None:
        self.approve_first, self.advice = approve_first, advice
        self.journal, self.candidates, self.space = journal, candidates, candidates.space
        self.lost_members: set[int] = set()  # Consolidated facts that have lost a member.
        self.reviews: list[Review] = []
        self.queued: set[frozenset[Fact | None]] = set()

    def land(self, number: int, write: Write, rivals: Iterable[Fact] = (), is_pruned: bool = False) -> Fact:
        """Save the write, and return the fact that it landed on.

        A writer that knows more than the words say can name facts that it contradicts, or say that it
        is about something that was excluded.
        """
        new = self.candidates.new_facts[number].fact
        advice = self.advice[number] if self.advice else Advice()
        must_wait = self.approve_first or advice.is_doubtful
        relations = self.relations(number, new, may_supersede=not must_wait)
        if not must_wait and (named := self.advised(number, advice, relations)):
            relations = [named, *(each for each in relations if each.fact != named.fact)]
        for rival in rivals:
            rival = self.candidates.facts.setdefault(rival.pk, rival)
            relations.append(Relation(rival, rival, None, Verdict.CONFLICT))
        live = [each for each in relations if each.head.state == State.LIVE]
        excluded = [each for each in relations if each.head.state == State.EXCLUDED]
        self.journal.add(write)
        if same := first(live, Verdict.SAME):
            self.fold(write, same)
            self.settle(same.fact, [each for each in live if each.verdict == Verdict.CONFLICT], is_new=False)
        elif pruned := first(excluded, Verdict.SAME):
            self.suppress(write, pruned)
        elif waiting := first([each for each in relations if each.head.state == State.HELD], Verdict.SAME):
            self.fold(write, waiting)
        elif is_pruned:
            self.create(write, new, State.EXCLUDED)
            write.outcome = Outcome.SUPPRESSED
        elif pruned := self.excluded_like(number, new) or self.rejected_like(new, live):
            self.create(write, new, State.HELD)
            self.queue(Review.Reason.RESTATED, pruned, new, is_new=True)
        elif must_wait:
            self.create(write, new, State.HELD)
            detail: dict[str, object] = {"doubtful": True} if advice.is_doubtful else {}
            detail |= Review.replacing(advice.replaces) if advice.replaces else {}
            self.journal.add(
                Review(space=self.space, scope=new.scope, reason=Review.Reason.HELD, first=new, detail=detail)
            )
        else:
            self.create(write, new, State.LIVE)
            if self.settle(new, live, is_new=True):
                write.outcome = Outcome.SUPERSEDED
        return write.fact

    def land_retired(self, number: int, write: Write, successor_text: str) -> Fact:
        """It is history, and contradicts nothing. If an earlier import brought it in live, that fact is retired."""
        new = self.candidates.new_facts[number].fact
        successor = next(iter(self.live_saying(successor_text, new)), None)
        twins = (each for each in self.live_saying(new.content, new) if each != successor)
        earlier = next((each for each in twins if each.observed_at == new.observed_at), None)
        self.journal.add(write)
        if earlier and earlier.handling == Handling.PLAIN:
            write.fact, write.outcome = earlier, Outcome.SUPERSEDED
        else:
            self.create(write, new, State.SUPERSEDED)
        self.journal.change(write.fact, status=State.SUPERSEDED, successor_id=successor and successor.pk)
        return write.fact

    def live_saying(self, content: str, beside: Fact) -> list[Fact]:
        """In the same scope, whether stored or made by this batch."""
        digest = content_digest(content)
        stored = Fact.objects.live().filter(scope=beside.scope, digest=digest).select_related("scope")
        facts = [self.candidates.facts.setdefault(each.pk, each) for each in stored]
        facts += [each.fact for each in self.candidates.new_facts if each.fact.pk]
        wanted = (beside.scope_id, digest, State.LIVE)
        return [each for each in facts if (each.scope_id, each.digest, each.status) == wanted]

    def advised(self, number: int, advice: Advice, relations: list[Relation]) -> Relation | None:
        """Advice settles what the wording leaves in doubt, and raises a doubt where the wording has none."""
        new, versions = self.candidates.new_facts[number].fact, advice.updates or advice.restates
        if not versions:
            return None
        named = Fact.objects.live().filter(scope=new.scope, wording__in=versions).select_related("scope")
        if not (stored := named.exclude(handling=Handling.SUMMARY).first()):
            return None
        fact = self.candidates.facts.setdefault(stored.pk, stored)
        verdict = next((each.verdict for each in relations if each.fact == fact), Verdict.DISTINCT)
        if fact.state != State.LIVE or verdict in (Verdict.SAME, Verdict.CONFLICT):
            return None
        cosine = dict(self.candidates.of(number)).get(fact)  # None unless they are near in meaning.
        if advice.updates:
            return Relation(
                fact, fact, cosine, Verdict.MAYBE_CONFLICT if cosine is None else Verdict.CONFLICT
            )
        if verdict == Verdict.MAYBE_SAME and (cosine or 0) >= self.space.dedupe_threshold:
            return Relation(fact, fact, cosine, Verdict.SAME)
        return Relation(fact, fact, cosine, Verdict.MAYBE_SAME if verdict == Verdict.DISTINCT else verdict)

    def excluded_like(self, number: int, new: Fact) -> Relation | None:
        for fact, cosine in self.candidates.of(number):
            head = self.candidates.head(fact)
            if head.state == State.EXCLUDED and resembles(fact, new, cosine):
                return Relation(fact, head, cosine, Verdict.MAYBE_SAME)
        return None

    def rejected_like(self, new: Fact, live: list[Relation]) -> Relation | None:
        """The same statement, where it has already lost to one of these facts in Review."""
        rivals = [
            each.fact
            for each in live
            if each.reason == Review.Reason.CONFLICT and each.fact not in self.journal.added
        ]
        if not rivals:
            return None
        decided = Q(first__in=rivals, status=Review.Decision.FIRST) | Q(
            second__in=rivals, status=Review.Decision.SECOND
        )
        reviews = Review.objects.filter(decided, reason=Review.Reason.CONFLICT).select_related(
            "first", "second__scope"
        )
        for loser in (fact for review in reviews for fact in review.facts):
            if loser.status == State.SUPERSEDED and by_wording(loser, new, 1, 0) == Verdict.SAME:
                return Relation(loser, loser, None, Verdict.SAME)
        return None

    def relations(self, number: int, new: Fact, may_supersede: bool) -> list[Relation]:
        threshold, among = self.space.dedupe_threshold, max(self.candidates.sizes[new.scope_id], 1)
        return [
            Relation(fact, self.candidates.head(fact), cosine, verdict)
            for fact, cosine in self.candidates.of(number, may_supersede)
            if (verdict := judge(fact, new, cosine, threshold, among)) != Verdict.DISTINCT
        ]

    def fold(self, write: Write, same: Relation) -> None:
        write.fact, write.outcome, write.cosine = same.fact, Outcome.FOLDED, same.cosine
        for fact in {same.fact, same.head}:
            self.journal.change(fact, **folded(fact, write))

    def suppress(self, write: Write, pruned: Relation) -> None:
        write.fact, write.outcome = pruned.head, Outcome.SUPPRESSED
        if write.run not in ("", pruned.fact.run) and write.observed_at > pruned.fact.observed_at:
            self.queue(Review.Reason.RESTATED, pruned, None, is_new=False)

    def create(self, write: Write, new: Fact, status: State) -> None:
        write.fact, write.outcome = self.journal.add(new), Outcome.CREATED
        new.wording, new.status = write, status
        self.candidates.add(new)
        self.candidates.sizes[new.scope_id] += 1

    def settle(self, fact: Fact, relations: list[Relation], is_new: bool, may_supersede: bool = True) -> bool:
        """Supersede where that is sure and allowed, and queue the rest. True if anything was superseded."""
        relations = [each for each in relations if is_new or not self.is_decided(each.fact, fact)]
        sure = [
            each
            for each in relations
            if each.verdict == Verdict.CONFLICT and self.space.supersede_on_conflict and may_supersede
        ]
        if sure:
            # The last of equals wins, so that of two writes observed at once the later one holds.
            *older, newest = sorted([*(each.fact for each in sure), fact], key=lambda each: each.observed_at)
            for loser in older if newest is fact else [fact]:
                self.supersede(loser, newest)
        if fact.status != State.SUPERSEDED:
            conflicts = [each for each in relations if each.verdict == Verdict.CONFLICT and each not in sure]
            doubts = [each for each in relations if each.verdict != Verdict.CONFLICT]
            for each in conflicts[:CONFLICTS_PER_WRITE] or doubts[:1]:  # The nearest come first.
                self.queue(each.reason, each, fact, is_new)
        return bool(sure)

    def supersede(self, older: Fact, newer: Fact) -> None:
        if older.status == State.CONSOLIDATED and older.successor_id:
            self.lost_members.add(older.successor_id)
        self.journal.change(older, status=State.SUPERSEDED, successor_id=newer.pk)

    def queue(self, reason: str, relation: Relation, second: Fact | None, is_new: bool) -> None:
        older = relation.head if reason == Review.Reason.RESTATED else relation.fact
        if is_new or not self.statuses(older, second):
            unsure = reason != Review.Reason.RESTATED and relation.verdict != Verdict.CONFLICT
            pair = {"first": older, "second": second, "cosine": relation.cosine, "unsure": unsure}
            self.queued.add(frozenset((older, second)))
            self.reviews.append(
                self.journal.add(Review(space=self.space, scope=older.scope, reason=reason, **pair))
            )

    def statuses(self, one: Fact, other: Fact | None) -> set[str]:
        """Of the reviews that this pair has had, in this batch or before."""
        pair = Q(first=one, second=other) | Q(first=other, second=one)
        stored = (
            Review.objects.filter(pair)
            .exclude(status__in=[UNDONE, Review.OUTDATED])
            .values_list("status", flat=True)
        )
        return {*stored, Review.OPEN} if frozenset((one, other)) in self.queued else set(stored)

    def is_decided(self, one: Fact, other: Fact) -> bool:
        return Review.Decision.BOTH in self.statuses(one, other)


def first(relations: list[Relation], verdict: Verdict) -> Relation | None:
    return next((each for each in relations if each.verdict == verdict), None)
