from typing import Any

from django.db import transaction

from facts.embedding.embedders import check_model
from spaces.access import ADMINS, Grant
from spaces.actions.spaces import proposed, update_space
from spaces.jobs import enqueue_once
from spaces.models import Event, Job


def configure(grant: Grant, settings: dict[str, Any]) -> tuple[Event, Job | None]:
    """Change settings. A new embedding model starts the job that moves the space to it."""
    grant.require(ADMINS)
    space = grant.space
    if (model := proposed(space, settings).embedding_model) != space.embedding_model:
        check_model(model)
    with transaction.atomic():
        event = update_space(grant, settings)
        is_moving = space.embedding_model != space.indexed_model
        return event, enqueue_once(Job.Kind.REEMBED, space, grant.actor) if is_moving else None
