"""A customer's request to be forgotten excludes what it means at once, and waits in Review for an admin."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet

from facts.actions.pruning import exclude_these
from facts.actions.summaries import standing_summaries, trim
from facts.call_summaries import CallSummary
from facts.indexing import hold_model
from facts.models import Fact, Handling, Review, State
from facts.queries.presets import BLENDED
from facts.queries.search import search
from facts.requests_to_forget import meant_by
from facts.search.area import Area
from facts.search.tuning import Tuning
from spaces import merged
from spaces.access import Grant
from spaces.journal import record
from spaces.locks import lock, scope_row
from spaces.models import Scope
from spaces.values import Labels

CANDIDATES = 20


@dataclass
class Meant:
    """What a request is about in one space."""

    grant: Grant
    owner: Labels
    facts: list[int] | None  # None is everything.
    summary_items: set[str]

    @property
    def is_nothing(self) -> bool:
        return not (
            self.summary_items or (self.facts if self.facts is not None else standing(self.scopes).exists())
        )

    @property
    def scopes(self) -> QuerySet[Scope]:
        """Whoever speaks for a team or an app does not speak for its customers."""
        theirs = self.grant.space.scopes.filter(merged.contains("labels", self.owner))
        return theirs if "customer" in self.owner else theirs.exclude(labels__has_key="customer")


def standing(scopes: QuerySet[Scope]) -> QuerySet[Fact]:
    return Fact.objects.filter(scope__in=scopes, status__in=[State.LIVE, State.HELD, State.CONSOLIDATED])


def find_meant(grant: Grant, owner: Labels, request: str | None) -> Meant:
    """Slow, so it comes before the transaction. With no request's words, it is everything."""
    meant = Meant(grant, owner, None, set())
    if request is None:
        return meant
    area = Area.of(grant.space, standing(meant.scopes).exclude(handling=Handling.MERGED), list(meant.scopes))
    tuning = replace(Tuning.of(grant.space, BLENDED), context_weight=0, min_relevance=0)
    texts = [
        (hit.fact, text)
        for hit in search(area, request, tuning, CANDIDATES)
        for text in (
            CallSummary.parse(hit.fact.content).items
            if hit.fact.handling == Handling.SUMMARY
            else [hit.fact.content]
        )
    ]
    chosen = [texts[place] for place in meant_by(request, [text for _fact, text in texts])]
    meant.facts = [fact.pk for fact, _text in chosen if fact.handling != Handling.SUMMARY]
    meant.summary_items = {text for fact, text in chosen if fact.handling == Handling.SUMMARY}
    return meant


def forget(meant: Meant, labels: Labels, **source: Any) -> None:
    """`labels` is the scope in which it was asked, and `source` says where: a run and its turn, or a chat's digest."""
    with record(meant.grant, "forget", count=0) as journal:
        hold_model(meant.grant.space)
        journal.event.scope = scope_row(meant.grant.space, labels)
        lock(meant.scopes)
        facts = standing(meant.scopes).exclude(status=State.CONSOLIDATED)
        exclude_these(
            journal, facts if meant.facts is None else standing(meant.scopes).filter(id__in=meant.facts)
        )
        journal.flush()
        trimmed = [
            fact
            for fact in standing_summaries().filter(scope__in=meant.scopes)
            if meant.summary_items.intersection(CallSummary.parse(fact.content).items)
        ]
        for fact in trimmed:
            trim(journal, fact, meant.summary_items.__contains__)
        detail = source | {
            "event": journal.event.pk,
            "count": journal.event.detail["count"] + len(trimmed),
            "everything": meant.facts is None,
            "facts": meant.facts or [],
            "summaries": [fact.pk for fact in trimmed],
        }
        journal.add(
            Review(space=journal.space, scope=journal.event.scope, reason=Review.Reason.FORGET, detail=detail)
        )
