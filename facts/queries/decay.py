from dataclasses import dataclass
from datetime import timedelta

from django.db.models import DurationField, Expression, ExpressionWrapper, F, FloatField, Value
from django.db.models.functions import Abs, Cast, Exp, Extract, Greatest
from django.utils import timezone

from facts.models import Fact
from facts.search.boosts import effective_importance
from spaces.access import Grant

SHOWN = 8
SMALLEST_EXPONENT = -50  # Postgres raises an error where exp() underflows.


@dataclass
class Decayed:
    fact: Fact
    before: float
    after: float


def decayed_importance(decay_days: float | None) -> Expression:
    """`effective_importance`, in SQL."""
    idle = ExpressionWrapper(Value(timezone.now()) - Greatest("written_at", "recalled_at"), DurationField())
    rate = 1 / timedelta(days=decay_days).total_seconds() if decay_days else 0.0
    exponent = Greatest(Cast(Extract(idle, "epoch"), FloatField()) * -rate, Value(float(SMALLEST_EXPONENT)))
    return ExpressionWrapper(F("importance") * Exp(exponent), FloatField())


def most_affected(grant: Grant, decay_days: float | None) -> list[Decayed]:
    """The facts whose effective importance another τ would move furthest."""
    current, now = grant.space.decay_days, timezone.now()
    if decay_days == current:
        return []
    shift = Abs(decayed_importance(decay_days) - decayed_importance(current))
    facts = Fact.objects.live().filter(space=grant.space).select_related("scope").order_by(shift.desc())
    return [
        Decayed(fact, effective_importance(fact, current, now), effective_importance(fact, decay_days, now))
        for fact in facts[:SHOWN]
    ]
