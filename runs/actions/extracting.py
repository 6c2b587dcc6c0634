"""Extraction reads slowly, then stores everything in one transaction that holds the run's row.

So it happens once however often its job runs, and not at all if the run was erased meanwhile.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from facts import llm
from facts.actions.closing import close_in_run
from facts.actions.forgetting import Meant
from facts.actions.metering import recorded
from facts.actions.reconciling import Advice
from facts.actions.writing import Batch, commit
from facts.call_summaries import CallSummary
from facts.inputs import FactInput, SummaryInput
from facts.models import Fact, Matter
from facts.queries.matters import open_before, resolved_by
from graphs.actions.writing import GraphBatch
from graphs.inputs import Triple
from runs.actions.discarding import skip_if_opted_out
from runs.actions.forgetting import forget_all, is_forgotten_since, meant_by, written_off_record
from runs.actions.logged_queries import follow_turns, reads_in
from runs.extraction.types import (
    CUSTOMER,
    Attribute,
    Closing,
    Dropped,
    Extraction,
    ForgetRequest,
    Memory,
    Message,
    Reason,
    Recall,
    Transcript,
)
from runs.models import Agent, Extractor, Run
from runs.queries.agents import Attached, attachments, settings_of
from runs.queries.known import known_to
from runs.queries.relations import owner_entity, with_relations
from runs.turns import texts_of
from spaces import limits
from spaces.access import CURATORS, Grant, open_space
from spaces.errors import Invalid, Unavailable
from spaces.journal import record
from spaces.locks import changing
from spaces.models import Space
from spaces.values import parse

DROPPED_KEPT = 500
NOT_KEPT, ERASED = "[NOT KEPT]", "[ERASED]"
Resolved = dict[Grant, list[Fact]]


def extract_run(
    run_id: int,
    briefed: Sequence[str] = (),
    attributes: Sequence[Attribute] = (),
    store_values: Callable[[Run, Extraction], None] | None = None,
    store_preview: Callable[[Run, Extraction, AbstractContextManager[None]], None] | None = None,
) -> dict[str, int]:
    pending = Run.objects.filter(pk=run_id, extracted_at=None)
    if (run := pending.select_related("agent__agent").first()) is None:
        return {}
    if skip_if_opted_out(run):
        return {"memories": 0, "dropped": 0}
    agent = settings_of(run.agent)
    targets = targets_of(run, agent)
    skipped = "memory_off" if not agent.memory_enabled else "" if targets else "no_auto_remember"
    is_wanted = agent.memory_enabled and (targets or attributes)
    transcript = transcript_of(run, briefed, attributes, agent.never_remember)
    recall = partial(known_to, run, [each.grant for each in targets])
    with recorded([each.grant.space for each in targets], run.pk):
        found = read(transcript, agent, recall) if is_wanted else Extraction()
    kept = [(each, memories_for(each.grant, run, transcript, found)) for each in targets]
    batches = [batch_for(each, run, memories) for each, memories in kept if memories]
    requests = [(request, meant) for request in found.requests for meant in meant_by(request, run, agent)]
    requests += written_off_record(run, agent, transcript, found.off_record)
    resolved = resolved_in(run, targets, found)
    with changing():
        if not pending.select_for_update():
            return {}
        if skip_if_opted_out(run):  # They may have opted out while it was read.
            return {"memories": 0, "dropped": 0}
        if not run.draft:
            forget_all(run, requests)
        # A first write creates the customer, and nobody who holds a customer may wait for a scope.
        for batch in batches:
            batch.lock()
        if is_forgotten_since(run):
            found = Extraction(off_record=found.off_record, dropped=[Dropped("", Reason.REQUEST_TO_FORGET)])
            kept, batches, resolved = [], [], {}
        for batch in batches:
            commit(batch)
        if not run.draft:
            close_all(run, resolved)
        if targets:
            run.spaces.set([each.grant.space for each in targets])
        if store_values and not run.draft:
            store_values(run, found)
        if store_preview and run.draft:
            store_preview(run, found, as_if_stored(run, requests, batches, resolved))
        if found.off_record:
            run.refresh_from_db(fields=["messages"])
            said = texts_of(run.messages)
            pending.update(messages=without_off_record(run.messages, transcript, found))
            follow_turns(reads_in(run), said, texts_of(run.messages))
        used = {" ".join(each.quote.split()) for _, memories in kept for each in memories if each.relations}
        found.dropped = [each for each in found.dropped if each.text not in used]
        dropped = [asdict(each) for each in found.dropped[:DROPPED_KEPT]]
        pending.update(extracted_at=timezone.now(), dropped=dropped, skipped=skipped)
    return {"memories": max((len(each) for _, each in kept), default=0), "dropped": len(found.dropped)}


def targets_of(run: Run, agent: Agent) -> list[Attached]:
    if run.agent.is_agent:
        return [each for each in attachments(agent) if each.auto_remember]
    # Staff added a document to one space.
    return [Attached(open_space(run.agent, each.slug, CURATORS), "", True) for each in run.spaces.all()]


def memories_for(grant: Grant, run: Run, transcript: Transcript, found: Extraction) -> list[Memory]:
    if grant.space.form == Space.Form.GRAPH and found.statements:
        return with_relations(grant, run.scope, transcript, found)
    return found.memories


def resolved_in(run: Run, targets: Sequence[Attached], found: Extraction) -> Resolved:
    """The earlier issues and promises that this run says are put right. What waits for approval closes nothing."""
    summaries = (CallSummary.parse(each.content) for each in found.memories if each.is_summary)
    fixes = [fix for summary in summaries for fix in summary.resolved]
    return {
        each.grant: settled(open_before(each.grant.space, run.scope, run.local_end), fixes, found.closings)
        for each in targets
        if (fixes or found.closings) and not each.approve_first
    }


def settled(matters: list[Fact], fixes: list[str], closings: Sequence[Closing]) -> list[Fact]:
    """A model says which matter a fix is about, and the fix must still be on its subject and name no other order."""
    named = [
        fact
        for fact in matters
        if resolved_by([each.fix for each in closings if fact.wording_id in each.matter.versions], [fact])
    ]
    return list(dict.fromkeys([*named, *resolved_by(fixes, matters)]))


def close_all(run: Run, resolved: Resolved) -> None:
    for grant, facts in resolved.items():
        close_in_run(grant, facts, run.name, run.local_end)


@contextmanager
def as_if_stored(
    draft: Run, requests: Sequence[tuple[ForgetRequest, Meant]], batches: Sequence[Batch], resolved: Resolved
) -> Iterator[None]:
    """Inside, memory is as a real run would leave it. All that is changed inside is rolled back too."""
    with transaction.atomic():
        forget_all(draft, requests)
        for batch in batches:
            with record(batch.grant, "write") as journal:
                batch.writer(journal).save()
        close_all(draft, resolved)
        yield
        transaction.set_rollback(True)


def without_off_record(
    stored: list[dict[str, str]], transcript: Transcript, found: Extraction
) -> list[dict[str, str]]:
    """By text and not by position, since an erasure may have changed a turn meanwhile."""
    for span in found.off_record:
        if span.turn < len(stored):
            words = transcript.messages[span.turn].text[span.start : span.end]
            struck = stored[span.turn]["text"].replace(words, NOT_KEPT)
            stored[span.turn]["text"] = struck.replace(f"{NOT_KEPT} {NOT_KEPT}", NOT_KEPT)
    return stored


def transcript_of(
    run: Run, briefed: Sequence[str], attributes: Sequence[Attribute], never_remember: Sequence[str]
) -> Transcript:
    messages = [Message(each["role"], unmarked(each["text"])) for each in run.messages]
    return Transcript(run.local_end, messages, unmarked(run.document), briefed, attributes, never_remember)


def unmarked(text: str) -> str:
    """Nobody said the marks that a kept draft or a retried run may hold. Every other word keeps its position."""
    for mark in (NOT_KEPT, ERASED):
        text = text.replace(mark, " " * len(mark))
    return text


def uses_model(extractor: str) -> bool:
    if extractor == Extractor.MODEL and not llm.is_configured():
        raise Unavailable(_("No language model is configured. Set one up, or choose the built-in extractor."))
    return extractor != Extractor.BUILT_IN and llm.is_configured()


def read(transcript: Transcript, agent: Agent, recall: Recall | None = None) -> Extraction:
    from runs.extraction import builtin, model  # noqa: PLC0415 (their patterns take long to compile)

    if uses_model(agent.extractor):
        return model.extract(replace(transcript, instructions=agent.extraction_instructions), recall)
    return builtin.extract(transcript)


def batch_for(target: Attached, run: Run, memories: list[Memory]) -> Batch:
    is_graph = target.grant.space.form == Space.Form.GRAPH
    written = [
        (each, advice_on(memory))
        for memory in memories
        for each in list(triples(run, memory) if is_graph else [])
        or [parse(SummaryInput if memory.is_summary else FactInput, fields(run, memory))]
    ]
    inputs, advice = zip(*written, strict=True)
    return (GraphBatch if is_graph else Batch)(
        replace(target.grant, dry_run=run.draft),
        inputs,
        once=True,
        approve_first=target.approve_first,
        advice=advice,
    )


def advice_on(memory: Memory) -> Advice:
    restates, updates = (each.versions if each else () for each in (memory.restates, memory.updates))
    return Advice(memory.is_doubtful, restates, updates)


def fields(run: Run, memory: Memory) -> dict[str, Any]:
    return {
        "content": memory.content[: limits.CONTENT_CHARACTERS],
        "quote": memory.quote[: limits.QUERY_CHARACTERS],
        "kind": memory.kind,
        "importance": memory.importance,
        "sensitive": memory.sensitive,
        "matter": Matter.ISSUE if memory.is_open_issue else None,
        "ends_on": memory.ends_on,
        "scope": run.scope,
        "run": run.name,
        "observed_at": run.local_end,
    }


def triples(run: Run, memory: Memory) -> Iterator[FactInput]:
    """The first carries the customer's words; any others are worded from their ends."""
    person = owner_entity(run.scope)
    stated = fields(run, memory)
    if memory.only_relations:
        del stated["content"]
    for relation in memory.relations:
        ends = {name: person if end == CUSTOMER else end for name, end in asdict(relation).items()}
        with suppress(Invalid):  # The memory is then kept as a plain fact.
            yield parse(Triple, stated | ends)
            stated.pop("content", None)
