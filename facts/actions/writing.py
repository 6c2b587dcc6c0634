"""The one write path: the console, the API, imports and jobs all come through here."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.utils import timezone

from facts.drafts import Draft
from facts.indexing import Index
from facts.models import Fact, Outcome, State, Write
from facts.restatement import content_digest, folded, same_occasion
from facts.summaries import searchable, summarise
from spaces.access import WRITERS, Grant
from spaces.journal import extend
from spaces.locks import lock_labels
from spaces.models import Event, Scope
from spaces.scopes import digest

STATED = (
    "scope",
    "content",
    "summary",
    "kind",
    "importance",
    "metadata",
    "key",
    "run",
    "observed_at",
    "expires_at",
    "created_at",
)


@dataclass
class Written:
    fact: Fact
    outcome: Outcome


def admit(grant: Grant, draft: Draft) -> Draft:
    """The draft as this grant may store it."""
    grant.require(WRITERS)
    return draft.model_copy(update={"scope": grant.write_scope(draft.scope)})


def write(
    grant: Grant, drafts: Sequence[Draft], event: Event | None = None, once: bool = False
) -> tuple[list[Written], Event]:
    """Write in order, all or none. With `once`, a draft that was delivered before changes nothing."""
    drafts = [admit(grant, draft) for draft in drafts]
    index = Index(grant.space, (searchable(draft.content, draft.summary) for draft in drafts))
    now = timezone.now()
    with extend(event or Event(space=grant.space, actor=grant.actor, verb="write")) as journal:
        index.hold_model()
        scopes = lock_labels(grant.space, (draft.scope for draft in drafts))
        writes = [new_write(grant, draft, scopes[digest(draft.scope)], now, once) for draft in drafts]
        known: dict[tuple[int, UUID], list[Fact]] = defaultdict(list)
        facts = Fact.objects.present().filter(scope__in=scopes.values()).select_related("scope")
        for fact in facts.filter(digest__in={content_digest(each.content) for each in writes}).order_by("id"):
            known[fact.scope_id, fact.digest].append(fact)
        earlier = Write.objects.filter(
            scope__in=scopes.values(), undone=False, fingerprint__in={each.fingerprint for each in writes}
        )
        seen = {each.fingerprint: each.fact for each in earlier.select_related("fact__scope")}
        journal.reserve(Fact, len(writes))
        journal.reserve(Write, len(writes))
        results = []
        for each in writes:
            if each.fingerprint and each.fingerprint in seen:
                results.append(Written(seen[each.fingerprint], Outcome.SEEN))
                continue
            same = known[each.scope_id, content_digest(each.content)]
            match = next(
                (f for f in same if f.state in (State.LIVE, State.EXCLUDED) and same_occasion(f, each)), None
            )
            if match is None:
                match = journal.add(new_fact(grant, each))
                match.wording, each.outcome = journal.add(each), Outcome.CREATED
                same.append(match)
            elif match.state == State.LIVE:
                journal.change(match, **folded(match, each))
                journal.add(each).outcome = Outcome.FOLDED
            else:
                journal.add(each).outcome = Outcome.SUPPRESSED
            each.fact = seen[each.fingerprint] = match
            results.append(Written(match, Outcome(each.outcome)))
        index.save([each for each in writes if each.outcome == Outcome.CREATED])
        describe(journal.event, writes, results, whole=event is None)
    return results, journal.event


def new_write(grant: Grant, draft: Draft, scope: Scope, now: datetime, once: bool) -> Write:
    return Write(
        scope=scope,
        actor=grant.actor,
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
        fingerprint=digest(draft.model_dump(mode="json", exclude_defaults=True)) if once else None,
    )


def new_fact(grant: Grant, write: Write) -> Fact:
    stated = {name: getattr(write, name) for name in STATED}
    return Fact(
        space=grant.space, digest=content_digest(write.content), written_at=write.created_at, **stated
    )


def describe(event: Event, writes: list[Write], results: list[Written], whole: bool) -> None:
    """`whole` is false when these writes are one part of a longer event."""
    outcomes = Counter(event.detail.get("outcomes")) + Counter(str(result.outcome) for result in results)
    event.detail |= {"count": outcomes.total(), "outcomes": dict(outcomes)}
    if whole and len({each.scope_id for each in writes}) == 1:
        event.scope = writes[0].scope
        event.run = writes[0].run if len({each.run for each in writes}) == 1 else ""
    if whole and len(results) == 1:
        event.detail["fact"] = results[0].fact.pk
