from collections.abc import Iterable
from typing import Annotated, Any

from ninja import Field, Router

from facts.actions.settings import configure, preview
from facts.drafts import Question
from facts.models import Fact, Write
from facts.queries.facts import as_json
from facts.queries.search import hit_json
from spaces import values
from spaces.access import ADMINS, WRITERS, open_space
from spaces.api.base import Call
from spaces.api.spaces import ChangedSpace, SpaceOut
from spaces.models import Space

router = Router(tags=["Spaces"])
Number = Annotated[float, Field(allow_inf_nan=False)]


class SpaceChange(values.Input):
    """Only the settings given are changed. A null `decay_days` turns decay off."""

    name: values.Line | None = None
    form: Space.Form | None = None
    embedding_model: values.Line | None = None
    dedupe_threshold: Number | None = None
    supersede_on_conflict: bool | None = None
    single_valued: list[values.Identifier] | None = None
    decay_days: Number | None = None
    recency_boost: bool | None = None
    top_k: int | None = None
    min_relevance: Number | None = None
    meaning_weight: Number | None = None
    keywords_weight: Number | None = None
    context_weight: Number | None = None
    importance_weight: Number | None = None
    recency_weight: Number | None = None
    usage_weight: Number | None = None
    consolidation: Space.Consolidation | None = None
    read_retention_days: int | None = None

    def changes(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)


class Trial(values.Input):
    settings: SpaceChange
    recall: Question = Question()


def pairs_json(pairs: Iterable[tuple[Fact, Fact | Write, float]]) -> list[dict[str, Any]]:
    return [{"contents": [kept.content, other.content], "cosine": cosine} for kept, other, cosine in pairs]


@router.patch("/spaces/{slug}", response=ChangedSpace)
def configure_space(request: Call, slug: str, body: SpaceChange) -> dict[str, Any]:
    grant = open_space(request.auth, slug, ADMINS)
    event, job = configure(grant, body.changes())
    return vars(grant.space) | {"event": event.pk, "job": job and job.pk}


@router.post("/spaces/{slug}/preview", response=dict[str, Any])
def preview_settings(request: Call, slug: str, body: Trial) -> dict[str, Any]:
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


@router.get("/spaces/{slug}", response=SpaceOut)
def get_space(request: Call, slug: str) -> Space:
    return open_space(request.auth, slug, WRITERS).space
