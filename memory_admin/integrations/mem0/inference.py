from typing import Any

from facts.actions.metering import recorded
from memory_admin.integrations.mem0 import requests
from runs.actions.extracting import read
from runs.actions.transcripts import local_time
from runs.extraction.types import Message, Reason, Transcript
from runs.inputs import Ending
from runs.queries.agents import settings_of
from spaces.access import Grant
from spaces.errors import Forbidden
from spaces.masking import mask_turns
from spaces.models import Actor
from spaces.values import parse

NO_STATEMENT = {Reason.SMALL_TALK, Reason.QUESTION}
FORBIDDEN = {Reason.INSTRUCTION, Reason.OFF_RECORD, Reason.REQUEST_TO_FORGET, Reason.NEVER_REMEMBER}


def infer(
    actor: Actor, grant: Grant, body: requests.Add, messages: list[requests.Message]
) -> list[dict[str, Any]]:
    agent = settings_of(actor)
    if not agent.memory_enabled:
        raise Forbidden("This agent's memory is turned off, so nothing can be inferred.")
    turns = parse(
        Ending, {"messages": [{"role": each.role, "text": each.content} for each in messages]}
    ).messages
    texts = [turn.text for turn in turns]
    texts = mask_turns(texts) if grant.is_agent and actor.mask_pii else texts
    said = [Message(turn.role, text) for turn, text in zip(turns, texts, strict=True)]  # type: ignore[arg-type]
    with recorded([grant.space]):
        found = read(
            Transcript(local_time(body.timestamp, agent.zone), said, never_remember=agent.never_remember),
            agent,
        )
    # `add("Likes pizza")` hands over a memory, and not a conversation in which to look for one.
    is_lone_statement = [turn.role for turn in turns] == ["customer"] and all(
        each.is_summary for each in found.memories
    )
    is_refused = found.requests or any(
        each.reason in NO_STATEMENT and each.confidence > 0.9 for each in found.dropped
    )
    if is_lone_statement and not (is_refused or any(each.reason in FORBIDDEN for each in found.dropped)):
        return [{"content": texts[0]}]
    return [
        {name: getattr(each, name) for name in ("content", "quote", "kind", "importance")}
        for each in found.memories
        if not each.is_doubtful
    ]
