"""What is excluded leaves the summaries of its scope's conversations too."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from facts import timing
from facts.call_summaries import CallSummary, repeats_any
from facts.indexing import Index
from facts.models import Fact, Handling, Outcome, State, Write
from facts.summaries import content_digest, summarise
from spaces.journal import Journal


def standing_summaries() -> QuerySet[Fact]:
    return Fact.objects.filter(handling=Handling.SUMMARY, status__in=[State.LIVE, State.HELD])


def texts_by_scope(facts: QuerySet[Fact]) -> dict[int, list[str]]:
    """Only for scopes that have a summary."""
    beside = facts.exclude(handling=Handling.SUMMARY).filter(
        Exists(standing_summaries().filter(scope=OuterRef("scope")))
    )
    texts: dict[int, list[str]] = defaultdict(list)
    for scope, content, handling in beside.values_list("scope_id", "content", "handling").iterator():
        texts[scope] += content.splitlines() if handling == Handling.MERGED else [content]
    return texts


def trim_summaries(journal: Journal, removed: Mapping[int, list[str]]) -> None:
    if not removed:
        return
    journal.flush()
    for scope, texts in removed.items():
        repeats = repeats_any(texts)
        for fact in standing_summaries().filter(scope=scope).select_related("scope", "wording"):
            trim(journal, fact, repeats)


def trim(journal: Journal, fact: Fact, is_unwanted: Callable[[str], bool]) -> None:
    whole = CallSummary.parse(fact.content)
    if (rest := whole.without(is_unwanted)) == whole:
        return
    if not rest:
        journal.change(fact, status=State.EXCLUDED)
        return
    stated = {"content": str(rest), "summary": summarise(str(rest))}
    stated |= vars(timing.of_summary(str(rest), fact.observed_at, fact.matter))
    kept = {
        name: getattr(fact, name)
        for name in ("kind", "importance", "metadata", "observed_at", "expires_at", "run")
    }
    quote = "\n".join(line for line in fact.wording.quote.splitlines() if not is_unwanted(line))
    source = {
        "actor": journal.event.actor,
        "created_at": timezone.now(),
        "outcome": Outcome.REPLACED,
        "quote": quote,
    }
    wording = journal.add(Write(fact=fact, scope=fact.scope, **stated, **kept, **source))
    journal.change(fact, **stated, wording_id=wording.pk, digest=content_digest(wording.content))
    fact.scope.refresh_from_db(fields=["size"])
    Index(journal.space, [wording.searchable]).save([wording])
