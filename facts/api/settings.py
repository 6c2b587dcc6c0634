from typing import Annotated, Any

from ninja import Field, Router

from facts.actions.settings import configure
from spaces import values
from spaces.access import ADMINS, WRITERS, open_space
from spaces.api.base import ApiRequest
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


@router.patch("/spaces/{slug}", response=ChangedSpace)
def configure_space(request: ApiRequest, slug: str, body: SpaceChange) -> dict[str, Any]:
    grant = open_space(request.auth, slug, ADMINS)
    event, job = configure(grant, body.changes())
    return vars(grant.space) | {"event": event.pk, "job": job and job.pk}


@router.get("/spaces/{slug}", response=SpaceOut)
def get_space(request: ApiRequest, slug: str) -> Space:
    return open_space(request.auth, slug, WRITERS).space
