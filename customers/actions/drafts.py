"""A draft conversation: trying one, its preview of what would follow, and keeping it."""

from contextlib import AbstractContextManager
from typing import Any
from uuid import uuid4

from django.utils.translation import gettext as _

from customers.actions.conversations import ConversationStart, start_conversation
from customers.actions.customers import store_extracted
from customers.models import AttributeValue, Conversation
from customers.queries.briefings import PREVIEW, brief
from customers.queries.customers import prevailing
from customers.queries.drafts import kept_name
from runs.actions.runs import locked, require_transcript
from runs.actions.transcripts import end_run
from runs.extraction.types import Extraction
from runs.inputs import Ending
from runs.models import Run
from runs.queries.agents import attachments, settings_of
from spaces import merged
from spaces.errors import Conflict
from spaces.locks import changing, keep
from spaces.models import Actor, Scope
from spaces.values import parse


@changing()
def run_whole(actor: Actor, start: dict[str, Any], ending: Ending) -> Run:
    run = start_conversation(actor, parse(ConversationStart, start))
    end_run(actor, run, ending)
    return run


def try_draft(actor: Actor, start: dict[str, Any], messages: list[dict[str, str]]) -> Run:
    named = start | {"id": f"draft-{uuid4().hex[:8]}", "draft": True}
    return run_whole(actor, named, parse(Ending, {"messages": messages}))


@changing()
def keep_draft(actor: Actor, draft: Run) -> Run:
    """Runs its transcript for real. The new id follows from the draft's, so keeping it twice changes nothing."""
    draft = locked(actor, draft)
    if not (draft.draft and draft.ended_at):
        raise Conflict(_("Only a draft that has ended can be kept."))
    require_transcript(draft)
    talk = draft.conversation
    start = {
        "id": kept_name(draft),
        "agent": draft.agent.name,
        "customer": talk.customer,
        "channel": talk.channel,
    }
    said = {"messages": draft.messages, "document": draft.document, "ended_at": draft.local_end}
    return run_whole(actor, start, parse(Ending, said))


def store_preview(draft: Run, found: Extraction, as_if_stored: AbstractContextManager[None]) -> None:
    """Notes the attributes that the draft would fill, and the briefing that would follow it."""
    talk, agent = draft.conversation, settings_of(draft.agent)
    attached = attachments(agent)
    # Or the preview could store a fact that is being erased.
    keep(Scope.objects.filter(merged.contains("labels", {"customer": talk.customer})))
    with as_if_stored:
        store_extracted(draft, found)
        filled = AttributeValue.objects.filter(
            customer__code=talk.customer, is_extracted=True, observed_at=draft.local_end, value__isnull=False
        )
        attributes = [
            {
                "name": each.attribute.name,
                "label": each.attribute.title,
                "value": each.value,
                "quote": each.quote,
            }
            | {"space": each.scope and each.scope.space.slug}
            for each in prevailing(
                filled.select_related("attribute", "scope__space").order_by("attribute", "id")
            )
        ]
        told = brief(agent, attached, talk.customer)
    for item in told["items"]:
        if item["run"] == draft.name:  # Its rows were rolled back.
            item.update(id=None, version=None, versions=[])
    talk.refresh_from_db(from_queryset=Conversation.objects.select_for_update())
    talk.briefing[PREVIEW] = {"attributes": attributes, "briefing": told}
    talk.save(update_fields=["briefing"])
