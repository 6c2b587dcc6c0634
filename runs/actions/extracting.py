"""Extraction reads slowly, then stores everything in one transaction that holds the run's row.

So it happens once however often its job runs, and not at all if the run was erased meanwhile.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.utils import timezone

from facts import llm
from facts.actions.writing import Batch, commit
from facts.drafts import Draft
from graphs.actions.writing import GraphBatch
from graphs.drafts import Triple
from runs.extraction.types import CUSTOMER, Attribute, Extraction, Memory, Message, Transcript, Value
from runs.models import Run
from runs.queries.agents import attachments, settings_of
from spaces import limits
from spaces.access import Grant
from spaces.errors import Invalid
from spaces.locks import changing
from spaces.models import Space
from spaces.values import parse

DROPPED_KEPT = 500


def extract_run(
    run_id: int,
    briefed: Sequence[str] = (),
    attributes: Sequence[Attribute] = (),
    store_values: Callable[[Run, list[Value]], None] | None = None,
) -> dict[str, int]:
    pending = Run.objects.filter(pk=run_id, extracted_at=None)
    if (run := pending.select_related("agent__agent").first()) is None:
        return {}
    agent = settings_of(run.agent)
    grants = [each.grant for each in attachments(agent) if each.auto_remember]
    skipped = "memory_off" if not agent.memory_enabled else "" if grants else "no_auto_remember"
    is_wanted = agent.memory_enabled and (grants or attributes)
    found = read(transcript_of(run, briefed, attributes)) if is_wanted else Extraction()
    batches = [batch_for(grant, run, found.memories) for grant in grants if found.memories]
    with changing():
        if not pending.select_for_update():
            return {}
        # A first write creates the customer, and nobody who holds a customer may wait for a scope.
        for batch in batches:
            batch.lock()
        for batch in batches:
            commit(batch)
        if grants:
            run.spaces.set([grant.space for grant in grants])
        if store_values and found.values and not run.draft:
            store_values(run, found.values)
        dropped = [asdict(each) for each in found.dropped[:DROPPED_KEPT]]
        pending.update(extracted_at=timezone.now(), dropped=dropped, skipped=skipped)
    return {"memories": len(found.memories) * bool(grants), "dropped": len(found.dropped)}


def transcript_of(run: Run, briefed: Sequence[str], attributes: Sequence[Attribute]) -> Transcript:
    messages = [Message(**message) for message in run.messages]
    return Transcript(run.local_end, messages, run.document, briefed, attributes)


def read(transcript: Transcript) -> Extraction:
    from runs.extraction import attributes, builtin, model  # noqa: PLC0415 (their patterns take long to compile)

    if llm.is_configured():
        return model.extract(transcript)
    found = builtin.extract(transcript)
    found.values = attributes.find(transcript)
    return found


def batch_for(grant: Grant, run: Run, memories: list[Memory]) -> Batch:
    if grant.space.form != Space.Form.GRAPH:
        return Batch(grant, [parse(Draft, fields(run, memory)) for memory in memories], once=True)
    drafts = [
        draft
        for memory in memories
        for draft in list(triples(run, memory)) or [parse(Draft, fields(run, memory))]
    ]
    return GraphBatch(grant, drafts, once=True)


def fields(run: Run, memory: Memory) -> dict[str, Any]:
    return {
        "content": memory.content[: limits.CONTENT_CHARACTERS],
        "quote": memory.quote[: limits.QUERY_CHARACTERS],
        "kind": memory.kind,
        "importance": memory.importance,
        "scope": run.scope,
        "run": run.name,
        "observed_at": run.local_end,
    }


def triples(run: Run, memory: Memory) -> Iterator[Draft]:
    """The first carries the customer's words; any others are worded from their ends."""
    labels = sorted(run.scope.items(), key=lambda label: label[0] != "customer")
    person = next((f"{key}:{value}" for key, value in labels if key != "agent"), "")
    stated = fields(run, memory)
    for relation in memory.relations:
        ends = {name: person if end == CUSTOMER else end for name, end in asdict(relation).items()}
        with suppress(Invalid):  # The memory is then kept as a plain fact.
            yield parse(Triple, stated | ends)
            stated["content"] = None
