from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from facts import timing
from facts.actions.merging import release
from facts.actions.pruning import locked, require_changeable
from facts.actions.rechecking import recheck_reworded
from facts.actions.writing import handling_for
from facts.indexing import Index
from facts.inputs import Replacement
from facts.models import Fact, Handling, Outcome, Review, State, Write
from facts.queries.facts import versions
from facts.summaries import content_digest, searchable, summarise
from facts.timing import Timing
from spaces.access import WRITERS, Grant
from spaces.errors import Conflict, Invalid, NotFound
from spaces.journal import record
from spaces.models import Event


def replace(
    grant: Grant, fact: Fact, new: Replacement, expires_at: datetime | None = None
) -> tuple[Fact, Event]:
    """Give a fact new content under the same id. The old text stays in its history."""
    grant.require(WRITERS)
    require_changeable(grant, fact)
    if new.scope and not grant.is_agent and not new.scope.items() <= fact.scope.labels.items():
        raise Invalid(_("scope: a fact cannot move to another scope. Exclude it and write a new one."))
    if fact.handling == Handling.LITERAL:
        raise Invalid(_("A triple cannot be reworded. Exclude it and write a new one."))
    if fact.handling == Handling.ITEM:
        raise Invalid(_("An item cannot be reworded. Put a new value under its key."))
    if grant.dry_run:
        raise Conflict(_("A draft run changes nothing, so it cannot replace a fact."))
    new = grant.masked(new, "content", "summary", "metadata")
    if not new.summary and fact.searchable != fact.content and fact.handling != Handling.MERGED:
        new.summary = fact.summary
    index = Index(grant.space, [searchable(new.content, new.summary)])
    when = retimed(fact, new, index, timezone.now())
    with record(grant, "replace", fact=fact.pk) as journal:
        now = timezone.now()
        index.hold_model()
        fact = locked(journal, fact)
        if not fact.is_in_use:
            raise Conflict(_("This fact is not live. Restore it before you replace it."))
        if new.replaces not in (None, fact.wording_id):
            raise Conflict(_("Someone changed this after you opened it. Compare with their version first."))
        release(journal, fact)
        journal.change_all(fact.predecessors.filter(status=State.CONSOLIDATED), status=State.SUPERSEDED)
        if fact.handling != Handling.SUMMARY:
            journal.change(fact, handling=handling_for(grant))
        expires_at = expires_at or fact.expires_at
        stated = {
            "content": new.content,
            "summary": new.summary or summarise(new.content),
            "observed_at": now,
            "expires_at": now + timedelta(seconds=new.ttl_seconds) if new.ttl_seconds else expires_at,
        }
        stated |= vars(when)
        for name in ("kind", "importance", "metadata"):
            stated[name] = getattr(fact if getattr(new, name) is None else new, name)
        source = {"actor": grant.actor, "run": new.run or "", "created_at": now, "outcome": Outcome.REPLACED}
        wording = journal.add(Write(fact=fact, scope=fact.scope, key=fact.key, **stated, **source))
        journal.change(
            fact, **stated, wording_id=wording.pk, digest=content_digest(new.content), written_at=now
        )
        journal.change(fact, times_wrong=0)  # The reports were about the old text.
        reports = Review.objects.filter(first=fact, reason=Review.Reason.WRONG, status=Review.OPEN)
        journal.change_all(reports, status=Review.OUTDATED)
        journal.change(fact, closed_at=fact.closed_at if when.matter else None)
        journal.event.run = wording.run
        index.save([wording])
        recheck_reworded(journal, fact)
    return fact, journal.event


def retimed(fact: Fact, new: Replacement, index: Index, now: datetime) -> Timing:
    """An issue or a promise stays one, and keeps its due date unless the new words name another."""
    if fact.handling == Handling.SUMMARY:
        return timing.of_summary(new.content, fact.observed_at, fact.matter)
    if fact.matter:
        return Timing(fact.matter, timing.last_day_in(new.content, now) or fact.due_on)
    if fact.sensitive:
        return Timing()
    vector = index.built_in_vector(new.content)
    return timing.of_statement(new.content, new.kind or fact.kind, fact.scope.labels, now, vector)


def revert(grant: Grant, fact: Fact, write_id: int) -> tuple[Fact, Event]:
    """Bring back an earlier version, as a new one."""
    if version := versions(fact).filter(pk=write_id).first():
        return replace(grant, fact, Replacement(content=version.content, summary=version.summary))
    raise NotFound(_("This fact has no write %d.") % write_id)
