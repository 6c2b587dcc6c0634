from collections.abc import Sequence

from django.utils.translation import gettext as _

from facts.actions.merging import absorb, release
from facts.actions.pruning import exclude_locked, revive
from facts.indexing import hold_model
from facts.models import Fact, Review, State
from facts.queries.reviews import queue
from spaces.access import Grant
from spaces.errors import Conflict
from spaces.journal import Journal, record
from spaces.locks import lock_scopes_of
from spaces.models import Event

Decision = Review.Decision


def decide(
    grant: Grant, review: Review, decision: Decision, verb: str = "decide", versions: Sequence[int] = ()
) -> Event:
    with record(grant, verb, reason=review.reason, decision=decision) as journal:
        require_as_shown(review, versions)
        review = take(journal, grant, review, decision)
        require_as_shown(review, versions)
        if review.reason == Review.Reason.RESTATED:
            decide_restated(journal, review.facts, decision)
        elif review.reason == Review.Reason.HELD:
            if decision != Decision.SECOND and (old := review.detail.get("replaces")):
                retire(journal, old["version"], review.facts[0])
            decide_held(journal, review.facts[0], is_approved=decision != Decision.SECOND)
        elif review.reason == Review.Reason.WRONG:
            decide_reported(journal, review.facts[0], is_wrong=decision == Decision.SECOND)
        elif decision != Decision.BOTH and review.second:
            kept, dropped = review.facts if decision == Decision.FIRST else reversed(review.facts)
            release(journal, dropped)
            # Facts under two ids of a merged customer are never combined.
            if review.reason == Review.Reason.CONFLICT or kept.scope_id != dropped.scope_id:
                journal.change(dropped, status=State.SUPERSEDED, successor_id=kept.pk)
            else:
                release(journal, kept)
                absorb(journal, kept, dropped)
    return journal.event


def take(journal: Journal, grant: Grant, review: Review, decision: Decision) -> Review:
    """Close the review, if it is still waiting once its scope is ours."""
    hold_model(grant.space)
    lock_scopes_of(Review.objects.filter(pk=review.pk))
    current = queue(grant).filter(pk=review.pk).first()
    if current is None:
        raise Conflict(_("This item has already been settled."))
    journal.event.scope = current.scope
    journal.change(current, status=decision)
    return current


def decide_restated(journal: Journal, facts: list[Fact], decision: Decision) -> None:
    """The first is excluded. Keeping it so also excludes the second, if the restatement made one."""
    excluded, *restatement = facts
    for fact in restatement:
        decide_held(journal, fact, is_approved=decision != Decision.FIRST)
    if excluded.status == State.EXCLUDED and (
        decision == Decision.BOTH or (decision == Decision.SECOND and not restatement)
    ):
        revive(journal, excluded)


def decide_held(journal: Journal, fact: Fact, is_approved: bool) -> None:
    if not is_approved:
        exclude_locked(journal, fact)
    elif fact.status == State.HELD:
        revive(journal, fact)


def retire(journal: Journal, version: int, successor: Fact) -> None:
    """The fact that an approved update corrects, unless it has been reworded or taken out of use since."""
    old = Fact.objects.filter(scope=successor.scope, wording=version).first()
    if old and old.is_in_use:
        release(journal, old)
        journal.change(old, status=State.SUPERSEDED, successor_id=successor.pk)
        journal.flush()


def decide_reported(journal: Journal, fact: Fact, is_wrong: bool) -> None:
    if is_wrong:
        exclude_locked(journal, fact)
        others = Review.objects.filter(first=fact, reason=Review.Reason.WRONG, status=Review.OPEN)
        journal.flush()
        journal.change_all(others, status=Decision.SECOND)
    else:
        journal.change(fact, times_wrong=max(fact.times_wrong - 1, 0))


def require_as_shown(review: Review, versions: Sequence[int]) -> None:
    """A decision is about the words that the person saw."""
    changed = [fact for fact in review.facts if versions and fact.wording_id not in versions]
    if changed:
        raise Conflict(_("Nothing was decided, because one side now says: “%s”") % changed[0].summary)
