from copy import copy
from typing import Any

from facts.actions.metering import recorded
from facts.dates import resolve
from memory_admin.integrations.mem0 import requests
from memory_admin.integrations.mem0.forgetting import heed, withdraw
from memory_admin.integrations.mem0.secrets import strike_searches
from runs.actions.extracting import read
from runs.actions.transcripts import local_time
from runs.extraction.types import Message, Reason, Transcript
from runs.inputs import Ending
from runs.models import Extractor
from runs.queries.agents import attachments, settings_of
from runs.queries.runs import in_run
from spaces.access import Grant
from spaces.errors import Forbidden
from spaces.models import Actor
from spaces.queries.opt_outs import is_opted_out
from spaces.values import Labels, parse

NO_STATEMENT = {Reason.SMALL_TALK, Reason.QUESTION}
FORBIDDEN = {Reason.INSTRUCTION, Reason.OFF_RECORD, Reason.REQUEST_TO_FORGET, Reason.NEVER_REMEMBER}


def approves_first(grant: Grant) -> bool:
    attached = attachments(settings_of(grant.actor)) if grant.actor and grant.is_agent else []
    return any(each.approve_first and each.grant.space == grant.space for each in attached)


def infer(
    actor: Actor, grant: Grant, labels: Labels, body: requests.Add, messages: list[dict[str, str]]
) -> list[dict[str, Any]]:
    """What to store. Requests to be forgotten are heeded here, even if the customer's memory is off."""
    agent = settings_of(actor)
    if not agent.memory_enabled:
        raise Forbidden("This agent's memory is turned off, so nothing can be inferred.")
    turns = parse(Ending, {"messages": messages}).messages
    texts = [turn.text for turn in turns]
    said = [Message(turn.role, text) for turn, text in zip(turns, texts, strict=True)]  # type: ignore[arg-type]
    said_at = local_time(body.timestamp, agent.zone)
    if opted_out := is_opted_out(labels):
        agent = copy(agent)
        agent.extractor = Extractor.BUILT_IN  # Their words never go to a language model.
    with recorded([grant.space]):
        found = read(Transcript(said_at, said, never_remember=agent.never_remember), agent)
    grant = in_run(grant, body.filters.run_id, labels)
    heed(grant, labels, said, found.requests)
    withdraw(grant, labels, said, found.off_record)
    strike_searches(grant, labels, texts, found.off_record)
    if opted_out:
        return []
    # `add("Likes pizza")` hands over a memory, and not a conversation in which to look for one.
    is_lone_statement = [turn.role for turn in turns] == ["customer"] and all(
        each.is_summary for each in found.memories
    )
    is_refused = found.requests or any(
        each.reason in NO_STATEMENT and each.confidence > 0.9 for each in found.dropped
    )
    if is_lone_statement and not (is_refused or any(each.reason in FORBIDDEN for each in found.dropped)):
        return [{"content": resolve(texts[0], said_at)}]
    return [
        {name: getattr(each, name) for name in ("content", "quote", "kind", "importance")}
        for each in found.memories
        if not each.is_doubtful
    ]
