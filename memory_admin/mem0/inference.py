from typing import Any

from memory_admin.mem0 import requests
from runs.actions.extracting import read
from runs.actions.runs import local_time
from runs.drafts import Ending
from runs.extraction.types import Message, Transcript
from runs.queries.agents import settings_of
from spaces.access import Grant
from spaces.errors import Forbidden
from spaces.masking import mask_turns
from spaces.models import Actor
from spaces.values import parse


def infer(
    actor: Actor, grant: Grant, body: requests.Add, messages: list[requests.Message]
) -> list[dict[str, Any]]:
    from runs.extraction.objections import is_plain_statement  # noqa: PLC0415 (slow to import)

    agent = settings_of(actor)
    if not agent.memory_enabled:
        raise Forbidden("This agent's memory is turned off, so nothing can be inferred.")
    turns = parse(
        Ending, {"messages": [{"role": each.role, "text": each.content} for each in messages]}
    ).messages
    texts = [turn.text for turn in turns]
    texts = mask_turns(texts) if grant.is_agent and actor.mask_pii else texts
    said = [Message(turn.role, text) for turn, text in zip(turns, texts, strict=True)]  # type: ignore[arg-type]
    found = read(Transcript(local_time(body.timestamp, agent.zone), said))
    # `add("Likes pizza")` hands over a memory, and not a conversation in which to look for one.
    is_lone_statement = [turn.role for turn in turns] == ["customer"] and not found.memories
    if is_lone_statement and is_plain_statement(texts[0]):
        return [{"content": texts[0]}]
    return [
        {name: getattr(each, name) for name in ("content", "quote", "kind", "importance")}
        for each in found.memories
    ]
