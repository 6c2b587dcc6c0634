"""The one write path: the console, the API, imports and jobs all come through here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from facts import llm, timing
from facts.actions.merging import refresh_merged
from facts.actions.reconciling import Advice, Reconciler
from facts.actions.siblings import compare_written
from facts.candidates import Candidates, NewFact
from facts.indexing import Index
from facts.inputs import FactInput, RetiredInput, SummaryInput
from facts.models import Fact, Handling, Kind, Outcome, Write
from facts.summaries import searchable, summarise
from facts.timing import Timing
from spaces.access import WRITERS, Grant
from spaces.jobs import enqueue_once
from spaces.journal import Journal, extend, record
from spaces.locks import changing, lock_labels, scope_row
from spaces.merged import with_siblings
from spaces.models import Event, Job, Scope, Space
from spaces.scopes import digest
from spaces.values import Labels

# What an input gives to its write, or else to its fact, under the same name.
WRITE_FIELDS = FactInput.model_fields.keys() & {each.name for each in Write._meta.fields} - {"scope"}
FACT_FIELDS = FactInput.model_fields.keys() & {each.name for each in Fact._meta.fields} - WRITE_FIELDS - {
    "scope"
}


@dataclass
class Written:
    fact: Fact
    outcome: Outcome
    write: Write


def write(
    grant: Grant, inputs: Sequence[FactInput], event: Event | None = None, once: bool = False
) -> tuple[list[Written], Event]:
    """Write in order, all or none. With `once`, an input that was delivered before changes nothing."""
    return commit(Batch(grant, inputs, once), event)


def commit(batch: "Batch", event: Event | None = None) -> tuple[list[Written], Event]:
    """`event` is given when the batch is one part of something longer, such as an import."""
    if batch.grant.dry_run:
        return dry_run(batch)
    with extend(event or Event(space=batch.grant.space, actor=batch.grant.actor, verb="write")) as journal:
        results = batch.writer(journal).save()
        if event is None:
            describe(journal.event, results)
    return results, journal.event


@changing()
def dry_run(batch: "Batch") -> tuple[list[Written], Event]:
    """The writes are made and rolled back. The run's trace keeps what would have happened."""
    grant, first = batch.grant, batch.inputs[0]
    with transaction.atomic():
        with record(grant, "write") as journal:
            results = batch.writer(journal).save()
        transaction.set_rollback(True)
    traced = [each.write.traced(each.outcome, each.fact) for each in results]
    return results, trace_dry_run(grant, first.scope, first.run, traced)


@changing()
def trace_dry_run(grant: Grant, labels: Labels, run: str | None, writes: list[dict[str, Any]]) -> Event:
    where = {"space": grant.space, "scope": scope_row(grant.space, labels), "run": run}
    return Event.objects.create(
        actor=grant.actor, verb="dry_run", is_read=True, detail={"writes": writes}, **where
    )


def describe(event: Event, results: list[Written]) -> None:
    """Only an event that stays in one scope is erased with it, so only that may name a run."""
    scopes, runs = {each.write.scope for each in results}, {each.write.run for each in results}
    if len(scopes) == 1:
        event.scope, event.run = scopes.pop(), runs.pop() if len(runs) == 1 else ""
    if len(results) == 1:
        event.detail["fact"] = results[0].fact.pk


def admit(grant: Grant, given: FactInput) -> FactInput:
    """The input as this grant may store it."""
    grant.require(WRITERS)
    given = grant.masked(given, "content", "summary", "quote", "metadata")
    is_note = grant.space.form == Space.Form.WIKI and "kind" not in given.model_fields_set
    return given.model_copy(
        update={"scope": grant.write_scope(given.scope), "kind": Kind.NOTE if is_note else given.kind}
    )


class Batch:
    """Inputs that are checked, masked and embedded. That is slow, so it is done before the transaction."""

    def __init__(
        self,
        grant: Grant,
        inputs: Sequence[FactInput],
        once: bool = False,
        approve_first: bool = False,
        advice: Sequence[Advice] = (),
    ) -> None:
        self.grant, self.once, self.approve_first = grant, once, approve_first
        self.advice = advice  # For each input, or for none.
        self.inputs = [admit(grant, each) for each in inputs]
        self.index = Index(grant.space, (searchable(each.content, each.summary) for each in self.inputs))
        self.timings = [self.timing_of(each) for each in self.inputs]

    def timing_of(self, given: FactInput) -> Timing:
        said_at = given.observed_at or timezone.now()
        if isinstance(given, SummaryInput):
            return timing.of_summary(given.content, said_at, given.matter)
        if given.matter and not given.due_on:
            return Timing(given.matter, due_on=timing.last_day_in(given.content, said_at))
        if Timing.on(given) or given.sensitive:
            return Timing.on(given)
        vector = self.index.built_in_vector(given.content)
        return timing.of_statement(given.content, given.kind, given.scope, said_at, vector)

    def lock(self) -> dict[UUID, Scope]:
        self.index.hold_model()
        return lock_labels(self.grant.space, with_siblings(*(each.scope for each in self.inputs)))

    def writer(self, journal: Journal) -> "Writer":
        return Writer(self, journal)


class Writer:
    """Saves one batch, inside a transaction. Making one locks the batch's scopes."""

    def __init__(self, batch: Batch, journal: Journal) -> None:
        self.batch, self.journal, self.space = batch, journal, batch.grant.space
        self.scopes = batch.lock()

    def save(self) -> list[Written]:
        now = timezone.now()
        writes = [
            self.new_write(*each, now) for each in zip(self.batch.inputs, self.batch.timings, strict=True)
        ]
        seen = self.seen_before(writes)
        candidates = Candidates(
            self.space, [self.new_fact(number, each) for number, each in enumerate(writes)]
        )
        reconciler = Reconciler(self.journal, candidates, self.batch.approve_first, self.batch.advice)
        self.journal.reserve(len(writes), Fact, Write)
        results = []
        for number, each in enumerate(writes):
            if each.fingerprint in seen:
                results.append(Written(seen[each.fingerprint], Outcome.SEEN, each))
                continue
            results.append(Written(self.land(reconciler, number, each), Outcome(each.outcome), each))
            if each.fingerprint:
                seen[each.fingerprint] = each.fact
        self.batch.index.save([each for each in writes if each.pk and each.fact.wording_id == each.pk])
        refresh_merged(self.journal, reconciler.lost_members)
        if len(self.scopes) > 1:
            compare_written(
                self.journal, [each for each in candidates.new_facts if each.fact.pk], self.scopes.values()
            )
        if any(review.unsure for review in reconciler.reviews) and llm.is_configured():
            enqueue_once(Job.Kind.JUDGE, self.space)
        self.journal.count(Counter(str(each.outcome) for each in results))
        return results

    def new_write(self, given: FactInput, when: Timing, now: datetime) -> Write:
        defaults = {
            "summary": given.summary or summarise(given.content),
            "run": given.run or "",
            "observed_at": given.observed_at or now,
            "expires_at": given.expiry(now),
        }
        return Write(
            scope=self.scopes[digest(given.scope)],
            actor=self.batch.grant.actor,
            created_at=now,
            fingerprint=self.fingerprint(given) if self.batch.once else None,
            **{name: getattr(given, name) for name in WRITE_FIELDS} | defaults | vars(when),
        )

    def seen_before(self, writes: list[Write]) -> dict[UUID | None, Fact]:
        fingerprints = [each.fingerprint for each in writes if each.fingerprint]
        if not fingerprints:
            return {}
        earlier = Write.objects.filter(
            scope__in=self.scopes.values(), fingerprint__in=fingerprints, undone=False
        )
        return {each.fingerprint: each.fact for each in earlier.select_related("fact__scope")}

    def fingerprint(self, given: FactInput) -> UUID:
        return digest(given.model_dump(mode="json", exclude_defaults=True))

    def new_fact(self, number: int, write: Write) -> NewFact:
        given = self.batch.inputs[number]
        handling = Handling.SUMMARY if isinstance(given, SummaryInput) else handling_for(self.batch.grant)
        fact = Fact.stating(self.space, write, handling)
        for name in FACT_FIELDS:
            setattr(fact, name, getattr(given, name))
        return NewFact(fact, self.batch.index.of(write)[0].vector)

    def land(self, reconciler: Reconciler, number: int, write: Write) -> Fact:
        if isinstance(given := self.batch.inputs[number], RetiredInput):
            return reconciler.land_retired(number, write, given.replaced_by)
        return reconciler.land(number, write)


def handling_for(grant: Grant) -> Handling:
    return Handling.PERSONAL if grant.space.form == Space.Form.WIKI and not grant.is_agent else Handling.PLAIN
