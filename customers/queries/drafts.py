from typing import Any

from customers.queries.briefings import PREVIEW, without
from runs.models import Run
from runs.queries.runs import may_read_transcript, visible_runs
from spaces.access import visible_spaces
from spaces.models import Actor
from spaces.scopes import digest


def kept_name(draft: Run) -> str:
    return f"kept-{digest([draft.name, draft.started_at.timestamp()]).hex[:12]}"


def kept_as(actor: Actor, draft: Run) -> Run | None:
    return visible_runs(actor).filter(name=kept_name(draft)).first()


def preview_seen(actor: Actor, draft: Run) -> dict[str, Any]:
    """As far as the actor's spaces go. Both are None before extraction, and once an erasure has discarded them."""
    preview = draft.conversation.briefing.get(PREVIEW)
    if not (preview and may_read_transcript(actor, draft)):
        return {"attributes": None, "next_briefing": None}
    slugs = {None, *visible_spaces(actor).values_list("slug", flat=True)}
    return {
        "attributes": [each for each in preview["attributes"] if each["space"] in slugs],
        "next_briefing": without(preview["briefing"], lambda part: part["space"] not in slugs),
    }
