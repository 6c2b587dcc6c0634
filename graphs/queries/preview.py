"""What a change of settings would do to a space's real data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from facts.inputs import Question
from facts.models import Fact, Write
from facts.queries import plans
from facts.queries.decay import Decayed, most_affected
from facts.queries.search import Hit
from graphs.queries.recall import answer
from spaces.access import ADMINS, Grant
from spaces.actions.spaces import proposed


@dataclass
class Preview:
    before: list[Hit]
    after: list[Hit]
    decayed: list[Decayed]
    would_fold: Sequence[tuple[Fact, Fact, float]] = ()
    would_not_fold: Sequence[tuple[Fact, Write, float]] = ()

    @property
    def moves(self) -> list[tuple[Hit, int | None]]:
        """Each result after the change, and how many places it rose; None if it is new."""
        was = {hit.fact.pk: rank for rank, hit in enumerate(self.before)}
        return [
            (hit, was[hit.fact.pk] - rank if hit.fact.pk in was else None)
            for rank, hit in enumerate(self.after)
        ]


def preview(grant: Grant, settings: dict[str, Any], question: Question) -> Preview:
    """What `configure` would change for this space's facts and for one query."""
    grant.require(ADMINS)
    changed = replace(grant, space=proposed(grant.space, settings))
    before, after = (answer(each, question) if question.query.strip() else [] for each in (grant, changed))
    seen = Preview(before, after, most_affected(grant, changed.space.decay_days))
    if changed.space.dedupe_threshold != grant.space.dedupe_threshold:
        seen.would_fold, seen.would_not_fold = (
            plans.would_fold(changed.space),
            plans.would_not_fold(changed.space),
        )
    return seen
