"""The one write path: the console, the API, imports and jobs all come through here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from facts import llm
from facts.actions.merging import refresh_merged
from facts.actions.reconciling import Reconciler
from facts.drafts import Draft, SummaryDraft
from facts.indexing import Index
from facts.models import Fact, Handling, Kind, Outcome, Review, Write
from facts.summaries import searchable, summarise
from facts.surroundings import Arrival, Surroundings
from spaces.access import WRITERS, Grant
from spaces.errors import Invalid
from spaces.jobs import enqueue_once
from spaces.journal import Journal, extend, record
from spaces.locks import changing, lock_labels, scope_row
from spaces.models import Event, Scope, Space
from spaces.scopes import digest, is_shared
from spaces.values import Labels
from spaces.wiring import wired

JUDGE = "facts.tasks.judge_reviews"


@dataclass
class Written:
    fact: Fact
    outcome: Outcome


def scope_of(grant: Grant, draft: Draft) -> Labels:
    """A write in a run that names no owner belongs to the run's owner, and is not shared with everyone."""
    labels = grant.read_scope(draft.scope)
    if draft.run and grant.actor and is_shared(labels):
        labels = wired("scope_in_run")(grant.actor, labels, draft.run)
    return grant.write_scope(labels)


def admit(grant: Grant, draft: Draft) -> Draft:
    """The draft as this grant may store it."""
    grant.require(WRITERS)
    draft = grant.masked(draft, "content", "summary", "quote", "metadata")
    is_note = grant.space.form == Space.Form.WIKI and "kind" not in draft.model_fields_set
    return draft.model_copy(
        update={"scope": scope_of(grant, draft), "kind": Kind.NOTE if is_note else draft.kind}
    )


def write(
    grant: Grant, drafts: Sequence[Draft], event: Event | None = None, once: bool = False
) -> tuple[list[Written], Event]:
    """Write in order, all or none. With `once`, a draft that was delivered before changes nothing."""
    return commit(Batch(grant, drafts, once), event)


def commit(batch: "Batch", event: Event | None = None) -> tuple[list[Written], Event]:
    """`event` is given when the batch is one part of something longer, such as an import."""
    if batch.is_rehearsal():
        return rehearse(batch)
    with extend(event or Event(space=batch.grant.space, actor=batch.grant.actor, verb="write")) as journal:
        batch.lock()
        results = batch.save(journal)
        if event is None:
            batch.describe(journal.event, results)
    return results, journal.event


@changing()
def rehearse(batch: "Batch") -> tuple[list[Written], Event]:
    """A draft run's writes are made and rolled back. Its trace keeps what would have happened."""
    grant = batch.grant
    with transaction.atomic():
        with record(grant, "write") as journal:
            batch.lock()
            results = batch.save(journal)
        transaction.set_rollback(True)
    traced = [
        each.traced(result.outcome, result.fact) for each, result in zip(batch.writes, results, strict=True)
    ]
    first = batch.drafts[0]
    where = {"space": grant.space, "scope": scope_row(grant.space, first.scope), "run": first.run}
    return results, Event.objects.create(
        actor=grant.actor, verb="rehearse", is_read=True, detail={"writes": traced}, **where
    )


class Batch:
    """Making one does the slow work. `lock` and `save` then run inside the caller's transaction."""

    def __init__(
        self, grant: Grant, drafts: Sequence[Draft], once: bool = False, approve_first: bool = False
    ) -> None:
        self.grant, self.once, self.approve_first = grant, once, approve_first
        self.drafts = [admit(grant, draft) for draft in drafts]
        self.index = Index(grant.space, (searchable(draft.content, draft.summary) for draft in self.drafts))

    def is_rehearsal(self) -> bool:
        calls = {(draft.run, digest(draft.scope)): draft.scope for draft in self.drafts}
        drafts = [
            wired("is_draft")(self.grant.actor, run, labels)
            for (run, _digest), labels in calls.items()
            if run
        ]
        if not any(drafts):
            return False
        if len(calls) > 1:
            raise Invalid(_("A draft run's facts cannot share a batch with those of another run or scope."))
        return True

    def lock(self) -> None:
        self.index.hold_model()
        self.scopes = lock_labels(self.grant.space, (draft.scope for draft in self.drafts))

    def save(self, journal: Journal) -> list[Written]:
        now = timezone.now()
        if first_written := [scope for scope in self.scopes.values() if not scope.size]:
            wired("welcome_scopes")(self.grant.space, first_written)
        self.writes = writes = [
            self.new_write(draft, self.scopes[digest(draft.scope)], now) for draft in self.drafts
        ]
        seen = self.seen_before(writes)
        arrivals = [self.arrival(number, each) for number, each in enumerate(writes)]
        reconciler = Reconciler(journal, Surroundings(self.grant.space, arrivals), self.approve_first)
        journal.reserve(len(writes), Fact, Write)
        results = []
        for number, each in enumerate(writes):
            if each.fingerprint in seen:
                results.append(Written(seen[each.fingerprint], Outcome.SEEN))
                continue
            results.append(Written(self.land(reconciler, number, each), Outcome(each.outcome)))
            if each.fingerprint:
                seen[each.fingerprint] = each.fact
        self.index.save([each for each in writes if each.pk and each.fact.wording_id == each.pk])
        refresh_merged(journal, reconciler.thinned)
        self.ask_for_judgement(reconciler.reviews)
        journal.count(Counter(str(each.outcome) for each in results))
        return results

    def new_write(self, draft: Draft, scope: Scope, now: datetime) -> Write:
        return Write(
            scope=scope,
            actor=self.grant.actor,
            content=draft.content,
            summary=draft.summary or summarise(draft.content),
            kind=draft.kind,
            importance=draft.importance,
            metadata=draft.metadata,
            key=draft.key,
            run=draft.run or "",
            quote=draft.quote,
            observed_at=draft.observed_at or now,
            expires_at=draft.expiry(now),
            created_at=now,
            fingerprint=self.fingerprint(draft) if self.once else None,
        )

    def seen_before(self, writes: list[Write]) -> dict[UUID | None, Fact]:
        fingerprints = [each.fingerprint for each in writes if each.fingerprint]
        if not fingerprints:
            return {}
        earlier = Write.objects.filter(
            scope__in=self.scopes.values(), fingerprint__in=fingerprints, undone=False
        )
        return {each.fingerprint: each.fact for each in earlier.select_related("fact__scope")}

    def fingerprint(self, draft: Draft) -> UUID:
        return digest(draft.model_dump(mode="json", exclude_defaults=True))

    def arrival(self, number: int, write: Write) -> Arrival:
        draft = self.drafts[number]
        handling = Handling.SUMMARY if isinstance(draft, SummaryDraft) else handling_for(self.grant)
        fact = Fact.stating(self.grant.space, write, handling)
        fact.sensitive = draft.sensitive
        return Arrival(fact, self.index.of(write)[0].vector)

    def land(self, reconciler: Reconciler, number: int, write: Write) -> Fact:
        return reconciler.land(number, write)

    def ask_for_judgement(self, reviews: list[Review]) -> None:
        if any(review.unsure for review in reviews) and llm.is_configured():
            enqueue_once(JUDGE, self.grant.space)

    def describe(self, event: Event, results: list[Written]) -> None:
        """Only an event that stays in one scope is erased with it, so only that may name a run."""
        runs = {draft.run or "" for draft in self.drafts}
        if len(self.scopes) == 1:
            (event.scope,) = self.scopes.values()
            event.run = runs.pop() if len(runs) == 1 else ""
        if len(results) == 1:
            event.detail["fact"] = results[0].fact.pk


def handling_for(grant: Grant) -> Handling:
    return Handling.PERSONAL if grant.space.form == Space.Form.WIKI and not grant.is_agent else Handling.PLAIN
