from collections.abc import Iterable
from typing import Any

from ninja import Router

from facts.api.settings import SpaceChange
from facts.inputs import Question
from facts.models import Fact, Write
from facts.queries.facts import as_json
from facts.queries.search import hit_json
from graphs.queries.preview import preview
from spaces import values
from spaces.access import ADMINS, open_space
from spaces.api.base import ApiRequest

router = Router(tags=["Spaces"])


class Trial(values.Input):
    settings: SpaceChange
    recall: Question = Question()


def pairs_json(pairs: Iterable[tuple[Fact, Fact | Write, float]]) -> list[dict[str, Any]]:
    return [{"contents": [kept.content, other.content], "cosine": cosine} for kept, other, cosine in pairs]


@router.post("/spaces/{slug}/preview", response=dict[str, Any])
def preview_settings(request: ApiRequest, slug: str, body: Trial) -> dict[str, Any]:
    """What the settings would change on this space's data. Nothing is saved."""
    seen = preview(open_space(request.auth, slug, ADMINS), body.settings.changes(), body.recall)
    return {
        "before": [hit_json(hit) for hit in seen.before],
        "after": [hit_json(hit) for hit in seen.after],
        "would_fold": pairs_json(seen.would_fold),
        "would_not_fold": pairs_json(seen.would_not_fold),
        "decayed": [
            as_json(each.fact) | {"before": each.before, "after": each.after} for each in seen.decayed
        ],
    }
