from django.utils.translation import gettext as _

from facts.actions.pruning import locked
from facts.indexing import Index
from facts.models import Fact, Outcome, Review, State, Write
from facts.restatement import folded
from spaces.access import CURATORS, Grant
from spaces.errors import Conflict, NotFound
from spaces.journal import record
from spaces.models import Event, Space

SUMMED = ("written_at", "observed_at", "importance", "expires_at", "metadata", "key", "due_on", "ends_on")


def split(grant: Grant, fact: Fact, write_id: int) -> tuple[Fact, Event]:
    """Make a folded wording a fact of its own. The two are never folded together again."""
    grant.require(CURATORS)
    wording = fact.writes.filter(pk=write_id, undone=False).first()
    if wording is None:
        raise NotFound(_("This fact has no write %d.") % write_id)
    index = Index(grant.space, [wording.searchable])
    with record(grant, "split", fact=fact.pk) as journal:
        index.hold_model()
        fact = locked(journal, fact)
        since_worded = fact.writes.filter(outcome=Outcome.FOLDED, undone=False, id__gt=fact.wording_id)
        folds = list(since_worded.select_related("scope").order_by("id"))
        if fact.state != State.LIVE or wording not in folds or wording.content == fact.content:
            raise Conflict(_("Only another wording that was folded into a live fact can be split out."))
        leaving = [each for each in folds if each.content == wording.content]
        new = journal.add(summed(grant.space, leaving))
        new.wording = leaving[0]
        for each in leaving:
            journal.change(each, fact_id=new.pk)
        rest = summed(grant.space, [fact.wording, *(each for each in folds if each not in leaving)])
        journal.change(
            fact,
            times_written=fact.times_written - len(leaving),
            **{name: getattr(rest, name) for name in SUMMED},
        )
        pair = {
            "first": fact,
            "second": new,
            "reason": Review.Reason.DUPLICATE,
            "status": Review.Decision.BOTH,
        }
        journal.add(Review(space=grant.space, scope=fact.scope, **pair))
        new.wording.passages.all().delete()  # Left by an earlier split that was undone.
        index.save([new.wording])
    return new, journal.event


def summed(space: Space, writes: list[Write]) -> Fact:
    """The fact that these writes alone would have made."""
    fact = Fact.stating(space, writes[0])
    for each in writes[1:]:
        for name, value in folded(fact, each).items():
            setattr(fact, name, value)
    return fact
