from typing import Any

from ninja import Router

from facts.actions.recalling import recall
from facts.api.schemas import RecalledFact
from facts.drafts import Question
from facts.queries.search import hit_json
from spaces.access import WRITERS, open_space
from spaces.api.base import Call, Items

router = Router(tags=["Recall"])


@router.post("/spaces/{slug}/recall", response=Items[RecalledFact])
def recall_facts(request: Call, slug: str, body: Question) -> dict[str, Any]:
    """The live facts whose scope is a subset of `scope`, best first. Without a query, newest first."""
    return {"items": [hit_json(hit) for hit in recall(open_space(request.auth, slug, WRITERS), body)]}
