from datetime import datetime
from typing import Any

from ninja import Query, Router, Schema, Status

from facts.actions import consolidating
from facts.actions.reviewing import decide
from facts.models import Review
from facts.queries.reviews import get_review, queue
from spaces import values
from spaces.access import CURATORS, open_space
from spaces.api.base import Call, Changed, Items, Paging, Started
from spaces.paging import Page, paginate
from spaces.wiring import wired

router = Router(tags=["Review and consolidation"])


class ReviewFilters(Paging):
    reason: Review.Reason | None = None


class ReviewOut(Schema):
    id: int
    reason: Review.Reason
    scope: dict[str, str]
    facts: list[int]
    contents: list[str]
    entities: list[str]
    cosine: float | None
    opinion: str
    detail: dict[str, Any]
    created_at: datetime


class Choice(values.Input):
    decision: Review.Decision


class Options(values.Input):
    dry_run: bool = False


def review_json(review: Review, entities: dict[int, dict[str, Any]]) -> dict[str, Any]:
    facts = {"facts": [fact.pk for fact in review.facts], "contents": [fact.content for fact in review.facts]}
    return (
        vars(review)
        | facts
        | {"scope": review.scope.labels, "entities": [entities[pk]["entity"] for pk in review.entities]}
    )


@router.get("/spaces/{slug}/review", response=Items[ReviewOut])
def list_reviews(request: Call, slug: str, filters: Query[ReviewFilters]) -> Page[dict[str, Any]]:
    reviews = queue(open_space(request.auth, slug, CURATORS), filters.reason or "")
    page = paginate(reviews, filters.cursor, filters.limit, ["id"])
    entities = wired("describe_entities")(page.items)
    return page.map(lambda review: review_json(review, entities))


@router.post("/spaces/{slug}/review/{int:review_id}", response=Changed)
def decide_review(request: Call, slug: str, review_id: int, body: Choice) -> dict[str, int]:
    """The fact that is not kept is folded into the other if they are duplicates, and else superseded."""
    grant = open_space(request.auth, slug, CURATORS)
    return {"event": decide(grant, get_review(grant, review_id), body.decision).pk}


@router.post("/spaces/{slug}/consolidate", response={202: Started})
def consolidate(request: Call, slug: str, body: Options | None = None) -> Status[dict[str, int]]:
    """The finished job's `result` has the counts and the `event` to undo."""
    job = consolidating.start(open_space(request.auth, slug, CURATORS), dry_run=bool(body and body.dry_run))
    return Status(202, {"job": job.pk})
