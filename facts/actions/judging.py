"""A language model settles unsure pairs, as far as the space's settings would let a sure verdict."""

from contextlib import suppress
from typing import Literal

from facts import llm
from facts.actions.metering import recorded
from facts.actions.reviewing import Decision, decide
from facts.models import Handling, Review
from facts.queries.reviews import queue
from spaces.access import Grant
from spaces.errors import Conflict, Postponed, Unavailable
from spaces.values import Input

READ_CHARACTERS = 2_000
INSTRUCTIONS = """Two facts were recorded about one customer. Say how they relate.
same: they state exactly the same thing, and neither has a detail that the other lacks.
conflict: they cannot both be true now.
distinct: both can be true, and each is worth keeping.
unsure: you cannot tell."""
HARMLESS_PAIR = ["Likes tea", "Enjoys drinking tea"]


class Opinion(Input):
    relation: Literal["same", "conflict", "distinct", "unsure"]


def judge_all(grant: Grant) -> int:
    count = 0
    while review := queue(grant).filter(unsure=True).order_by("id").first():
        judge(grant, review)
        count += 1
    return count


def judge(grant: Grant, review: Review) -> None:
    texts = [fact.content for fact in review.facts]
    is_short = max(map(len, texts)) <= READ_CHARACTERS
    with recorded([grant.space]):
        relation = opinion_on(texts) if is_short else ""
    reason = {"same": Review.Reason.DUPLICATE, "conflict": Review.Reason.CONFLICT}.get(
        relation, review.reason
    )
    decision = allowed_decision(grant, review, relation)
    Review.objects.filter(pk=review.pk).update(unsure=False, opinion=relation, reason=reason)
    if decision:
        review.reason = reason
        with suppress(Conflict):  # A person got there first.
            decide(grant, review, decision, verb="judge")


def opinion_on(texts: list[str]) -> str:
    """A pair that the model cannot judge is set aside for a person, so that the pairs behind it go on."""
    try:
        return llm.ask(Opinion, INSTRUCTIONS, {"facts": texts}).relation
    except Postponed:
        raise
    except llm.Filtered:
        return Review.SET_ASIDE
    except Unavailable:
        # If this fails too, the fault is the endpoint's, and the pair stays for the next job.
        llm.ask(Opinion, INSTRUCTIONS, {"facts": HARMLESS_PAIR})
        return Review.SET_ASIDE


def allowed_decision(grant: Grant, review: Review, relation: str) -> Decision | None:
    first, second = review.facts
    if Handling.PERSONAL in (first.handling, second.handling):
        return None
    if relation == "distinct":
        return Decision.BOTH
    if relation == "conflict" and grant.space.supersede_on_conflict:
        return Decision.FIRST if first.observed_at > second.observed_at else Decision.SECOND
    # A pair that the rules took for a contradiction is never folded on a model's word alone.
    is_foldable = (
        review.reason == Review.Reason.DUPLICATE and (review.cosine or 0) >= grant.space.dedupe_threshold
    )
    return Decision.FIRST if relation == "same" and is_foldable else None
