"""What each `view` of a selection holds."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from facts.models import View
from facts.models.facts import OPEN, FactQuerySet
from spaces.models import Space

MOST_USED = 100
MOST_USED_FIRST = ("-times_reused", "-id")
STALE_DAYS_WITHOUT_DECAY = 90


def stale_days(space: Space) -> float:
    return space.decay_days or STALE_DAYS_WITHOUT_DECAY


def conditions(space: Space) -> dict[View, Q]:
    """`most_used` is only the top of the facts that meet its condition. What is open is not for pruning."""
    long_ago = timezone.now() - timedelta(days=stale_days(space))
    return {
        View.NEVER_USED: Q(times_reused=0, times_useful=0) & ~OPEN,
        View.STALE: Q(Q(recalled_at=None) | Q(recalled_at__lt=long_ago), observed_at__lt=long_ago) & ~OPEN,
        View.REPORTED: Q(times_wrong__gt=0),
        View.SENSITIVE: Q(sensitive=True),
        View.MOST_USED: Q(times_reused__gt=0),
    }


def in_view(facts: FactQuerySet, view: View, space: Space) -> FactQuerySet:
    facts = facts.filter(conditions(space)[view])
    if view == View.MOST_USED:
        return facts.filter(id__in=facts.order_by(*MOST_USED_FIRST).values("id")[:MOST_USED])
    return facts
