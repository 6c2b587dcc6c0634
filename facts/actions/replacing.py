from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from facts.actions.pruning import locked
from facts.drafts import Replacement
from facts.indexing import Index
from facts.models import Fact, Outcome, State, Write
from facts.restatement import content_digest
from facts.summaries import searchable, summarise
from spaces.access import WRITERS, Grant
from spaces.errors import Conflict, Invalid
from spaces.journal import record
from spaces.models import Event


def replace(grant: Grant, fact: Fact, new: Replacement) -> tuple[Fact, Event]:
    """Give a fact new content under the same id. The old text stays in its history."""
    grant.require(WRITERS)
    grant.require_writable(fact.scope.labels)
    if new.scope and not grant.is_agent and not new.scope.items() <= fact.scope.labels.items():
        raise Invalid(_("scope: a fact cannot move to another scope. Exclude it and write a new one."))
    index = Index(grant.space, [searchable(new.content, new.summary)])
    now = timezone.now()
    with record(grant, "replace", fact=fact.pk) as journal:
        index.hold_model()
        fact = locked(fact)
        if fact.state != State.LIVE:
            raise Conflict(_("This fact is not live. Restore it before you replace it."))
        if new.replaces not in (None, fact.wording_id):
            raise Conflict(_("Someone changed this after you opened it. Compare with their version first."))
        stated = {
            "content": new.content,
            "summary": new.summary or summarise(new.content),
            "observed_at": now,
            "expires_at": now + timedelta(seconds=new.ttl_seconds) if new.ttl_seconds else fact.expires_at,
        }
        for name in ("kind", "importance", "metadata"):
            stated[name] = getattr(fact if getattr(new, name) is None else new, name)
        source = {"actor": grant.actor, "run": new.run or "", "created_at": now, "outcome": Outcome.REPLACED}
        wording = journal.add(Write(fact=fact, scope=fact.scope, key=fact.key, **stated, **source))
        journal.change(
            fact, **stated, wording_id=wording.pk, digest=content_digest(new.content), written_at=now
        )
        journal.event.scope, journal.event.run = fact.scope, wording.run
        index.save([wording])
    return fact, journal.event
