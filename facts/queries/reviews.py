from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from facts.models import Review, State
from facts.models.facts import live
from spaces.access import CURATORS, Grant
from spaces.errors import NotFound


def in_use(side: str) -> Q:
    return Q(**{side: None}) | live(f"{side}__", State.CONSOLIDATED)


def waiting() -> QuerySet[Review]:
    """A pair leaves the queue by itself when one of its facts goes out of use, and returns with it."""
    restated, held = Q(reason=Review.Reason.RESTATED), Q(reason=Review.Reason.HELD)
    first = Q(restated, first__status=State.EXCLUDED) | Q(held, first__status=State.HELD)
    first |= Q(~restated, ~held, in_use("first"))
    # Whoever reports a fact often removes it too, and their note must still be read.
    first |= Q(reason=Review.Reason.WRONG, first__status=State.EXCLUDED)
    second = in_use("second") | Q(second__status=State.HELD)
    # A held fact needs a decision even when the fact that it resembles is no longer excluded.
    return Review.objects.filter(
        Q(first, second) | Q(restated, second__status=State.HELD), status=Review.OPEN
    )


def queue(grant: Grant, reason: str = "") -> QuerySet[Review]:
    grant.require(CURATORS)
    reviews = waiting().filter(space=grant.space).select_related("scope", "first__scope", "second__scope")
    return reviews.filter(reason=reason) if reason else reviews


def get_review(grant: Grant, review_id: int) -> Review:
    if review := grant.space.reviews.filter(pk=review_id).exclude(**Review.ABSENT).first():
        return review
    raise NotFound(_("There is no review item %d.") % review_id)


def get_request(grant: Grant, review_id: int) -> Review:
    review = get_review(grant, review_id)
    if review.reason != Review.Reason.FORGET:
        raise NotFound(_("Review item %d is not a request to be forgotten.") % review_id)
    return review
