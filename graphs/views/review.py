from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from facts.differences import Span, sides
from facts.forms import DecisionForm
from facts.models import Fact, Review, Write
from facts.queries.reviews import get_review, queue
from graphs.actions.reviewing import decide, describe
from spaces.access import CURATORS, Grant
from spaces.errors import Conflict
from spaces.paging import paginate
from spaces.views.base import PageRequest, done, refused, space_page, valid

PAGE_SIZE = 20
SHOWN_CHARACTERS = 1_200


@dataclass
class Side:
    fact: Fact
    spans: list[Span]
    source: Write


def sides_of(review: Review) -> list[Side]:
    """An excluded fact that was stated again in the same words is shown beside that statement."""
    if review.reason == Review.Reason.FORGET:
        facts = Fact.objects.filter(
            id__in=review.detail["facts"], scope__space=review.space_id
        ).select_related("wording")
        return [Side(fact, sides(fact.content, fact.content)[0], fact.wording) for fact in facts]
    if review.reason in (Review.Reason.HELD, Review.Reason.WRONG):
        text = review.facts[0].content[:SHOWN_CHARACTERS]
        return [Side(review.facts[0], sides(text, text)[0], review.facts[0].wording)]
    first, second = review.facts[0], review.facts[-1]
    sources = [first.wording, second.wording if review.second else first.latest[0]]  # type: ignore[attr-defined]
    texts = [first.content, second.content if review.second else sources[1].content]
    marked = sides(*(text[:SHOWN_CHARACTERS] for text in texts))
    return [Side(*side) for side in zip((first, second), marked, sources, strict=True)]


def entity_sides(review: Review, entities: dict[int, dict[str, Any]]) -> list[dict[str, Any]]:
    first, second, *mention = (entities[pk] for pk in review.entities)
    old, new = sides(first["name"], second["name"])
    return [first | {"spans": old}, second | {"spans": new}, *mention]


@space_page(CURATORS)
def list_reviews(request: PageRequest, grant: Grant) -> HttpResponse:
    latest = Prefetch("first__writes", Write.objects.filter(undone=False).order_by("-id")[:1], "latest")
    reviews = queue(grant, request.GET.get("reason", "")).select_related("first__wording", "second__wording")
    page = paginate(reviews.prefetch_related(latest), request.GET.get("cursor"), PAGE_SIZE, ["id"])
    entities = describe(page.items)
    items = page.map(
        lambda review: (review, entity_sides(review, entities) if review.entities else sides_of(review))
    )
    context = {"page": items, "reasons": Review.Reason.choices}
    return render(request, "facts/review.html", context)


@require_POST
@space_page(CURATORS)
def decide_review(request: PageRequest, grant: Grant, review_id: int) -> HttpResponse:
    versions = [int(each) for each in request.POST.getlist("versions") if each.isdecimal()]
    try:
        event = decide(
            grant, get_review(grant, review_id), versions=versions, **valid(DecisionForm(request.POST))
        )
    except Conflict as error:
        return refused(request, error)
    return done(request, _("Decided. This will not come back."), event)
