from typing import Any

from ninja import Router, Schema, Status

from customers.actions import conversations
from customers.actions.conversations import ConversationStart, get_conversation
from customers.actions.drafts import keep_draft
from customers.queries.briefings import briefing_seen
from customers.queries.export import conversation_json
from runs.actions.audit import log_transcript_opened
from runs.actions.transcripts import append, end_run
from runs.api.runs import Received, RunOut, TracedRun
from runs.inputs import Appending, Ending
from runs.models import Run
from runs.queries.traces import run_json
from spaces import values
from spaces.api.base import ApiRequest, Started
from spaces.models import Actor

router = Router(tags=["Conversations"])


class Transfer(values.Input):
    agent: values.Line


class Briefing(Schema):
    text: str
    items: list[dict[str, Any]]


class Briefed(RunOut):
    customer: str
    channel: str
    briefing: Briefing


class TracedConversation(TracedRun, Briefed):
    pass


def briefed_json(actor: Actor, run: Run) -> dict[str, Any]:
    return vars(run.conversation) | run_json(run) | {"briefing": briefing_seen(actor, run)}


@router.post("/conversations", response=Briefed)
def start_conversation(request: ApiRequest, body: ConversationStart) -> dict[str, Any]:
    """Put `briefing.text` in the agent's prompt. By default only phone calls get one."""
    return briefed_json(request.auth, conversations.start_conversation(request.auth, body))


@router.get("/conversations/{run}", response=TracedConversation)
def show_conversation(request: ApiRequest, run: str) -> dict[str, Any]:
    found = get_conversation(request.auth, run)
    log_transcript_opened(request.auth, found)
    return conversation_json(request.auth, found)


@router.post("/conversations/{run}/transfer", response=Briefed)
def transfer_conversation(request: ApiRequest, run: str, body: Transfer) -> dict[str, Any]:
    """The next agent gets the first briefing, even if memory has since changed."""
    return briefed_json(
        request.auth, conversations.transfer(request.auth, get_conversation(request.auth, run), body.agent)
    )


@router.post("/conversations/{run}/messages", response=Received)
def append_to_conversation(request: ApiRequest, run: str, body: Appending) -> dict[str, int]:
    """Adds turns. If no more come for the agent's `idle_minutes`, the conversation ends by itself."""
    return {"received": append(request.auth, get_conversation(request.auth, run), body)}


@router.post("/conversations/{run}/end", response={202: Started})
def end_conversation(request: ApiRequest, run: str, body: Ending) -> Status[dict[str, int]]:
    """Returns at once; extraction runs in the background. Delivering it twice changes nothing."""
    return Status(202, {"job": end_run(request.auth, get_conversation(request.auth, run), body).pk})


@router.post("/conversations/{run}/keep", response={202: RunOut})
def keep_conversation(request: ApiRequest, run: str) -> Status[dict[str, Any]]:
    """Runs an ended draft's transcript for real, as a new conversation. Keeping it twice changes nothing."""
    kept = keep_draft(request.auth, get_conversation(request.auth, run))
    return Status(202, run_json(get_conversation(request.auth, kept.name)))
