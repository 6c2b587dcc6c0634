"""Closing an issue or a promise, and opening it again."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from facts.actions.pruning import locked, require_changeable
from facts.models import Fact, Matter, State
from spaces.access import Grant
from spaces.errors import Conflict
from spaces.journal import record
from spaces.models import Event


def close(grant: Grant, fact: Fact) -> tuple[Fact, Event]:
    """A fact that was not known to be an issue becomes a closed one."""
    require_changeable(grant, fact)
    with record(grant, "close", fact=fact.pk) as journal:
        fact = locked(journal, fact)
        require_live(fact)
        if fact.closed_at:
            raise Conflict(_("This is already closed."))
        journal.change(fact, matter=fact.matter or Matter.ISSUE, closed_at=timezone.now())
    return fact, journal.event


def reopen(grant: Grant, fact: Fact) -> tuple[Fact, Event]:
    """A plan loses its end, and so stays in briefings."""
    require_changeable(grant, fact)
    with record(grant, "reopen", fact=fact.pk) as journal:
        fact = locked(journal, fact)
        require_live(fact)
        if not (fact.closed_at or fact.ends_on):
            raise Conflict(_("This is not closed, and has no end date."))
        journal.change(fact, closed_at=None, ends_on=None)
    return fact, journal.event


def require_live(fact: Fact) -> None:
    if fact.state != State.LIVE:
        raise Conflict(_("This fact is not live. Restore it first."))


def close_in_run(grant: Grant, facts: Sequence[Fact], run: str, at: datetime) -> None:
    """Those that are still open and unchanged, each as an event of its own. Their scopes must be locked."""
    unchanged = Fact.objects.open().filter(
        id__in=[fact.pk for fact in facts], wording__in=[fact.wording_id for fact in facts]
    )
    for fact in unchanged.order_by("id"):
        with record(grant, "close", fact=fact.pk) as journal:
            journal.event.scope_id, journal.event.run = fact.scope_id, run
            journal.change(fact, closed_at=at)
