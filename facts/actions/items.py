"""An item is named by its key, so it is never folded, suppressed or sent to Review. Each of these can be repeated."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from facts.actions.pruning import exclude
from facts.indexing import Index
from facts.items.inputs import Address, Put
from facts.items.spelling import content_of, escaped, title_of
from facts.models import Fact, Handling, Kind, Outcome, Write
from facts.queries.items import item_at, labels_at
from facts.summaries import item_digest, searchable, summarise
from spaces.access import WRITERS, Grant
from spaces.journal import Journal, record
from spaces.locks import changing, lock_labels, lock_scopes_of
from spaces.models import Event


def put(grant: Grant, given: Put) -> tuple[Fact, Event]:
    grant.require(WRITERS)
    labels, value = grant.write_scope(labels_at(grant, given)), grant.mask(given.value)
    content = content_of(value)
    # A summary is masked without its fields' names, which are what give some secrets away.
    summary = title_of(value, given.summary if value == given.value else "") or summarise(content)
    summary = grant.mask(summary)
    index = Index(grant.space, [searchable(content, summary)])
    with record(grant, "write") as journal:
        index.hold_model()
        [scope] = lock_labels(grant.space, [labels]).values()
        now, ttl = timezone.now(), given.ttl_seconds
        write = Write(
            scope=scope,
            actor=grant.actor,
            key=escaped(given.key),
            content=content,
            summary=summary,
            kind=Kind.FACT,
            importance=0.5,
            metadata=({} if given.index else {"index": False}) | ({"ttl_seconds": ttl} if ttl else {}),
            expires_at=now + timedelta(seconds=ttl) if ttl else None,
            observed_at=now,
            created_at=now,
        )
        if fact := item_at(grant, given):
            journal.event.verb = "replace"
            overwrite(journal, fact, write)
        else:
            fact = create(journal, write)
        journal.event.scope = scope
        journal.event.detail["fact"] = fact.pk
        index.save([write] if write.pk else [])
    return fact, journal.event


def create(journal: Journal, write: Write) -> Fact:
    fact = journal.add(Fact.stating(journal.space, write, Handling.ITEM))
    fact.wording, fact.digest = journal.add(write), item_digest(write.key)
    write.fact, write.outcome = fact, Outcome.CREATED
    journal.count(Counter([str(write.outcome)]))
    return fact


def overwrite(journal: Journal, fact: Fact, write: Write) -> None:
    """The same value again only moves its times, so a retry adds no version."""
    if (fact.content, fact.summary) != (write.content, write.summary):
        write.fact, write.outcome = fact, Outcome.REPLACED
        journal.change(fact, wording_id=journal.add(write).pk, times_wrong=0)
    stated = ("content", "summary", "metadata", "expires_at", "observed_at")
    journal.change(fact, written_at=write.created_at, **{name: getattr(write, name) for name in stated})


def delete(grant: Grant, address: Address) -> Event | None:
    fact = item_at(grant, address)
    return exclude(grant, fact)[1] if fact else None


def renew(facts: Sequence[Fact]) -> None:
    """Starts their time to live again. Like a count of uses, this follows from a read, and is not in the journal."""
    if not (ids := [fact.pk for fact in facts if fact.expires_at]):
        return
    with changing():
        expiring = Fact.objects.live().filter(id__in=ids, metadata__has_key="ttl_seconds")
        lock_scopes_of(expiring)
        for pk, seconds in expiring.values_list("id", "metadata__ttl_seconds"):
            Fact.objects.filter(pk=pk).update(expires_at=timezone.now() + timedelta(seconds=seconds))
