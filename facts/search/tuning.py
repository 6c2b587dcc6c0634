from dataclasses import dataclass

from facts.models import Preset
from spaces.models import Space


@dataclass(frozen=True)
class Tuning:
    """A space's ranking settings, with a preset's laid over them."""

    newest_first: bool
    rerank: bool
    decay_days: float | None
    top_k: int
    min_relevance: float
    meaning_weight: float
    keywords_weight: float
    context_weight: float
    importance_weight: float
    recency_weight: float
    usage_weight: float

    @classmethod
    def of(cls, space: Space, preset: Preset) -> "Tuning":
        options = {
            name: getattr(space if getattr(preset, name) is None else preset, name)
            for name in Preset.OVERRIDES
        }
        if not space.recency_boost:
            options["recency_weight"] = 0
        return cls(preset.newest_first, preset.rerank, space.decay_days, **options)
