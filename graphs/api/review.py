from datetime import datetime
from typing import Annotated, Any

from ninja import Field, Query, Router, Schema

from facts.models import Review
from facts.queries.reviews import get_review, queue
from graphs.actions.reviewing import decide, describe
from spaces import values
from spaces.access import CURATORS, open_space
from spaces.api.base import ApiRequest, Changed, Items, Paging
from spaces.paging import Page, paginate

router = Router(tags=["Review"])


class ReviewFilters(Paging):
    reason: Review.Reason | None = None


class ReviewOut(Schema):
    id: int
    reason: Review.Reason
    scope: dict[str, str]
    facts: list[int]
    contents: list[str]
    versions: list[int]
    entities: list[str]
    cosine: float | None
    opinion: str
    note: str
    detail: dict[str, Any]
    created_at: datetime


class Choice(values.Input):
    decision: Review.Decision
    versions: Annotated[
        list[values.RowId], Field(max_length=2, description="As listed; 409 if a side has changed.")
    ] = []


def review_json(review: Review, entities: dict[int, dict[str, Any]]) -> dict[str, Any]:
    facts = {"facts": [fact.pk for fact in review.facts], "contents": [fact.content for fact in review.facts]}
    return (
        vars(review)
        | facts
        | {"versions": [fact.wording_id for fact in review.facts]}
        | {"scope": review.scope.labels, "entities": [entities[pk]["entity"] for pk in review.entities]}
    )


@router.get("/spaces/{slug}/review", response=Items[ReviewOut])
def list_reviews(request: ApiRequest, slug: str, filters: Query[ReviewFilters]) -> Page[dict[str, Any]]:
    reviews = queue(open_space(request.auth, slug, CURATORS), filters.reason or "")
    page = paginate(reviews, filters.cursor, filters.limit, ["id"])
    entities = describe(page.items)
    return page.map(lambda review: review_json(review, entities))


@router.post("/spaces/{slug}/review/{int:review_id}", response=Changed)
def decide_review(request: ApiRequest, slug: str, review_id: int, body: Choice) -> dict[str, int]:
    """The fact that is not kept is folded into the other if they are duplicates, and else superseded."""
    grant = open_space(request.auth, slug, CURATORS)
    return {"event": decide(grant, get_review(grant, review_id), body.decision, body.versions).pk}
