"""Importance, recency and use settle near-ties.

Each is a share of the fact's own relevance, and together they add at most `CEILING` of it. So no
boost lifts a fact over one that is more relevant by that much.
"""

import math
from datetime import datetime, timedelta

from facts.models import Fact
from facts.search.tuning import Tuning

CEILING = 0.12
HALF_AS_RECENT = timedelta(days=60)
USEFUL_IN_RECALLS = 10
HALF_AS_USED = 10


def effective_importance(fact: Fact, decay_days: float | None, now: datetime) -> float:
    if decay_days is None:
        return fact.importance
    idle = now - max(fact.written_at, fact.recalled_at or fact.written_at)
    return fact.importance * math.exp(-max(idle / timedelta(days=decay_days), 0))


def boosts(fact: Fact, relevance: float, tuning: Tuning, now: datetime) -> dict[str, float]:
    uses = fact.times_reused + USEFUL_IN_RECALLS * fact.times_useful
    age = max(now - fact.observed_at, timedelta())
    weights = tuning.importance_weight + tuning.recency_weight + tuning.usage_weight
    unit = CEILING * relevance / max(weights, 1)
    return {
        "importance": unit * tuning.importance_weight * effective_importance(fact, tuning.decay_days, now),
        "recency": unit * tuning.recency_weight / (1 + age / HALF_AS_RECENT),
        "usage": unit * tuning.usage_weight * uses / (uses + HALF_AS_USED),
    }
