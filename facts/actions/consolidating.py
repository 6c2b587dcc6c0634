"""Consolidation: one event, written a scope at a time, so it can be stopped anywhere and resumed."""

import math
from collections.abc import Callable, Sequence
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from facts import llm
from facts.actions.merging import absorb, listing, merge
from facts.actions.metering import recorded
from facts.clustering import Plan
from facts.indexing import hold_model
from facts.models import Fact, Handling
from facts.queries.plans import open_to_consolidation, plans
from facts.restatement import DATED_KINDS
from facts.search import keywords
from spaces.access import CURATORS, Grant
from spaces.errors import Unavailable
from spaces.jobs import enqueue_once
from spaces.journal import Journal, extend
from spaces.locks import lock
from spaces.models import Event, Job, Scope, Space
from spaces.values import Input

PERIODS = {Space.Consolidation.DAILY: timedelta(days=1), Space.Consolidation.WEEKLY: timedelta(weeks=1)}
MATTERS_LITTLE = 0.5
REPORTED = 50
WORDING = """Rewrite these related facts about one customer as one short statement, in their own language.
Keep every name, number, date, negation and detail, in the same words. Add nothing."""


class Wording(Input):
    statement: str


def start(grant: Grant, dry_run: bool = False) -> Job:
    grant.require(CURATORS)
    return enqueue_once(Job.Kind.CONSOLIDATE, grant.space, grant.actor, dry_run=dry_run)


def is_due(space: Space) -> bool:
    last = space.jobs.filter(kind=Job.Kind.CONSOLIDATE, arguments__dry_run=False).order_by("id").last()
    period = PERIODS.get(Space.Consolidation(space.consolidation))
    return period is not None and timezone.now() - (last or space).created_at >= period


def begin(grant: Grant, dry_run: bool) -> Event:
    counts = dict.fromkeys(("merged", "members", "folded", "decayed", "after_scope"), 0)
    verb = "consolidate_dry_run" if dry_run else "consolidate"
    return Event.objects.create(
        space=grant.space, actor=grant.actor, verb=verb, detail=counts | {"groups": [], "folds": []}
    )


class Consolidation:
    def __init__(self, event: Event, space: Space, dry_run: bool) -> None:
        self.event, self.space, self.dry_run = event, space, dry_run
        self.has_model = llm.is_configured() and not dry_run

    def run(self, report: Callable[[int, int], None]) -> None:
        scopes = self.space.scopes.filter(size__gt=0).order_by("id")
        total, remaining = scopes.count(), list(scopes.filter(id__gt=self.event.detail["after_scope"]))
        fading_in = set(self.fading().values_list("scope_id", flat=True))
        for done, scope in enumerate(remaining, total - len(remaining) + 1):
            for plan in plans(self.space, scope, open_to_consolidation()):
                if plan.folds or plan.groups:
                    self.apply(scope, plan)
            if scope.pk in fading_in:
                self.decay(scope)
            report(done, total)

    def hold(self, journal: Journal, scope: Scope) -> None:
        hold_model(journal.space)
        lock(Scope.objects.filter(pk=scope.pk))
        self.event.detail["after_scope"] = scope.pk - 1

    def apply(self, scope: Scope, plan: Plan) -> None:
        wordings = [self.word(group) for group in plan.groups]
        planned = [
            *(fact for fold in plan.folds for fact in fold[:2]),
            *(fact for group in plan.groups for fact in group),
        ]
        with extend(self.event) as journal:
            self.hold(journal, scope)
            current = open_to_consolidation().in_bulk([fact.pk for fact in planned])

            def unchanged(facts: Sequence[Fact]) -> list[Fact]:
                """The facts as they are now, or none if a live write has changed one."""
                same = all(
                    fact.pk in current and terms_of(current[fact.pk]) == terms_of(fact) for fact in facts
                )
                return [current[fact.pk] for fact in facts] if same else []

            for pair in filter(None, (unchanged(fold[:2]) for fold in plan.folds)):
                self.note("folds", pair, folded=1)
                if not self.dry_run:
                    absorb(journal, *pair)
            for group, wording in zip(map(unchanged, plan.groups), wordings, strict=True):
                if group:
                    self.note("groups", group, merged=1, members=len(group))
                if group and not self.dry_run:
                    merge(journal, group, wording)

    def note(self, section: str, facts: list[Fact], **counts: int) -> None:
        """The report holds ids only, so it has nothing to erase."""
        detail = self.event.detail
        detail.update({name: detail[name] + count for name, count in counts.items()})
        if len(detail[section]) < REPORTED:
            detail[section].append([fact.pk for fact in facts])

    def word(self, members: list[Fact]) -> str:
        """The model's wording if it keeps every word that matters and adds no number; else none."""
        if not self.has_model or members[0].kind in DATED_KINDS:
            return ""
        try:
            with recorded([self.space]):
                statement = llm.ask(Wording, WORDING, {"facts": [each.content for each in members]}).statement
        except llm.Filtered:
            return ""
        except Unavailable as error:
            self.has_model, self.event.detail["model_error"] = False, str(error)
            return ""
        own = listing(members)
        kept, needed = set(keywords.words(statement)), set(keywords.words(own))
        return (
            statement
            if kept == needed and statement.isprintable() and len(statement) <= len(own) + 20
            else ""
        )

    def fading(self) -> QuerySet[Fact]:
        if self.space.decay_days is None:
            return Fact.objects.none()
        long_ago = timezone.now() - timedelta(days=self.space.decay_days)
        recently = Q(written_at__gt=long_ago) | Q(recalled_at__gt=long_ago) | Q(decayed_at__gt=long_ago)
        minor = Fact.objects.live().filter(
            space=self.space, importance__gt=0.01, importance__lt=MATTERS_LITTLE, times_useful=0
        )
        return minor.exclude(recently).exclude(handling=Handling.PERSONAL)

    def decay(self, scope: Scope) -> None:
        """A minor fact idle for a whole τ loses that τ's worth of importance. It stays recallable."""
        with extend(self.event) as journal:
            self.hold(journal, scope)
            now = timezone.now()
            for fact in self.fading().filter(scope=scope).iterator():
                self.event.detail["decayed"] += 1
                if not self.dry_run:
                    journal.change(fact, importance=round(fact.importance / math.e, 3), decayed_at=now)


def terms_of(fact: Fact) -> tuple[object, ...]:
    """What a plan relied on."""
    return fact.wording_id, fact.metadata, fact.key, fact.expires_at, fact.closed_at
