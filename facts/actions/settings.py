from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from facts.drafts import Question
from facts.embedding.embedders import check_model
from facts.models import Fact, Write
from facts.queries import plans
from facts.queries.decay import Decayed, most_affected
from facts.queries.recall import answer
from facts.queries.search import Hit
from spaces.access import ADMINS, Grant
from spaces.actions.spaces import proposed, update_space
from spaces.jobs import enqueue_once
from spaces.models import Event, Job

REEMBED, EMBED_MISSING = EMBEDDING_TASKS = ("facts.tasks.reembed", "facts.tasks.embed_missing")


def configure(grant: Grant, settings: dict[str, Any]) -> tuple[Event, Job | None]:
    """Change settings. A new embedding model starts the job that moves the space to it."""
    grant.require(ADMINS)
    space = grant.space
    if (model := proposed(space, settings).embedding_model) != space.embedding_model:
        check_model(model)
    with transaction.atomic():
        event = update_space(grant, settings)
        is_moving = space.embedding_model != space.indexed_model
        return event, enqueue_once(REEMBED, space, grant.actor) if is_moving else None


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
