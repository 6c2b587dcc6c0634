from django.http import HttpResponse
from ninja import Router
from pydantic_core import to_json

from facts.actions.recalling import recall
from facts.api.schemas import RecalledFact
from facts.drafts import Question
from facts.queries.search import hit_json
from spaces.access import WRITERS, open_space
from spaces.api.base import Call, Items

router = Router(tags=["Recall"])


@router.post("/spaces/{slug}/recall", response=Items[RecalledFact])
def recall_facts(request: Call, slug: str, body: Question) -> HttpResponse:
    """The live facts whose scope is a subset of `scope`, best first. Without a query, newest first."""
    items = [hit_json(hit) for hit in recall(open_space(request.auth, slug, WRITERS), body)]
    # A live call waits for this, so its shape is checked by a test and not on each answer.
    return HttpResponse(to_json({"items": items, "next": None}), content_type="application/json")
