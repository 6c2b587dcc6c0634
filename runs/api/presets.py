from typing import Any

from ninja import ModelSchema, Router

from facts.actions import presets
from facts.models import Preset
from facts.queries.presets import all_presets
from runs.queries.agents import preset_users
from spaces import values
from spaces.api.base import ApiRequest, Changed, Items

router = Router(tags=["Recall"])


class PresetIn(values.Input):
    """An option left out follows each space's own setting."""

    description: values.Line = ""
    newest_first: bool = False
    rerank: bool = False
    top_k: values.Limit | None = None
    min_relevance: values.Share | None = None
    meaning_weight: values.Share | None = None
    keywords_weight: values.Share | None = None
    context_weight: values.Share | None = None
    importance_weight: values.Share | None = None
    recency_weight: values.Share | None = None
    usage_weight: values.Share | None = None


class PresetOut(ModelSchema):
    class Meta:
        model = Preset
        fields = ["name", *Preset.OPTIONS]


class ChangedPreset(PresetOut, Changed):
    pass


class ListedPreset(PresetOut):
    used_by: list[str]


class DeletedPreset(Changed):
    used_by: list[str]


def preset_json(preset: Preset) -> dict[str, Any]:
    return vars(preset) | {"description": str(preset.description)}


@router.get("/presets", response=Items[ListedPreset])
def list_presets(request: ApiRequest) -> dict[str, Any]:
    users = preset_users(request.auth)
    return {"items": [preset_json(preset) | {"used_by": users[preset.name]} for preset in all_presets()]}


@router.put("/presets/{name}", response=ChangedPreset)
def save_preset(request: ApiRequest, name: str, body: PresetIn) -> dict[str, Any]:
    preset, event = presets.save_preset(request.auth, name, body.model_dump())
    return preset_json(preset) | {"event": event.pk}


@router.delete("/presets/{name}", response=DeletedPreset)
def delete_preset(request: ApiRequest, name: str) -> dict[str, Any]:
    """The agents in `used_by` rank by the default until this is undone."""
    event = presets.delete_preset(request.auth, name)
    return {"event": event.pk, "used_by": preset_users(request.auth)[name]}
