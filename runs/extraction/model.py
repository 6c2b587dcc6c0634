"""Extraction by a language model, which only proposes: the checks decide what is kept."""

import re
from contextlib import suppress
from dataclasses import asdict, replace

from facts import llm
from facts.dates import resolve
from runs.extraction import builtin, chunks, clauses, stated
from runs.extraction.coercion import coerce
from runs.extraction.evidence import Evidence
from runs.extraction.proposals import INSTRUCTIONS, Proposals, ProposedMemory, ProposedRelation, ProposedValue
from runs.extraction.types import CUSTOMER, Dropped, Extraction, Memory, Reason, Relation, Transcript, Value
from runs.extraction.unwanted import RESEMBLES, resemblance
from spaces.masking import PLACEHOLDER

ENTITY = re.compile(rf"{CUSTOMER}|[^\W\d]\w{{0,39}}:\S.{{0,99}}")
RELATIONSHIP = re.compile(r"\w[\w ]{0,59}")


def extract(transcript: Transcript) -> Extraction:
    """Raises Unavailable if any chunk fails, since half an extraction would pass for a whole one."""
    heard = builtin.extract(transcript)
    if any(request.everything for request in heard.requests):
        return heard
    transcript = builtin.blanked(transcript, heard.off_record)
    attributes = [asdict(attribute) for attribute in transcript.attributes]
    answers = [
        llm.ask(Proposals, INSTRUCTIONS, {"attributes": attributes, **asdict(chunk)})
        for chunk in chunks.split(transcript)
    ]
    evidence = Evidence(transcript, clauses.read(transcript.messages))
    result = replace(heard, memories=[], dropped=[], values=[])
    proposed = list(
        {(item.content, item.quote): item for answer in answers for item in answer.memories}.values()
    )
    scores = resemblance([item.content for item in proposed], transcript.never_remember)
    for item, score in zip(proposed, scores, strict=True):
        quote = Reason.NEVER_REMEMBER if score >= RESEMBLES else evidence.check(item.content, item.quote)
        if isinstance(quote, Reason):
            result.dropped.append(Dropped(item.content, quote))
        else:
            content = resolve(item.content, transcript.ended_at)
            result.memories.append(replace(_memory(item), content=content, quote=quote))
    result.memories += [memory for memory in heard.memories if memory.is_summary]
    values = {value.attribute: value for value in heard.values}
    for proposal in (item for answer in answers for item in answer.values):
        if value := _value(proposal, transcript, evidence):
            values[value.attribute] = value
        else:
            result.dropped.append(Dropped(f"{proposal.attribute}: {proposal.value}", Reason.NO_QUOTE))
    result.values = list(values.values())
    return result


def _value(item: ProposedValue, transcript: Transcript, evidence: Evidence) -> Value | None:
    """A small model pairs real quotes with invented values, so the quote must bear the value out."""
    attribute = next((each for each in transcript.attributes if each.name == item.attribute), None)
    quote = evidence.check("", item.quote)
    if attribute and not isinstance(quote, Reason) and not PLACEHOLDER.search(str(item.value)):
        with suppress(ValueError):
            value = coerce(attribute, item.value)
            if stated.bears_out(attribute, value, quote, transcript.ended_at):
                return Value(attribute.name, value, quote)
    return None


def _memory(item: ProposedMemory) -> Memory:
    relations = (
        Relation(one.subject, one.relationship, one.object) for one in item.relations if _is_sound(one)
    )
    importance = min(max(item.importance, 0.0), 1.0)
    return Memory(item.content, item.quote, item.kind, importance, tuple(dict.fromkeys(relations)))


def _is_sound(relation: ProposedRelation) -> bool:
    ends = {relation.subject, relation.object}
    return (
        len(ends) == 2
        and bool(RELATIONSHIP.fullmatch(relation.relationship))
        and all(
            ENTITY.fullmatch(end) and end.isprintable() and not PLACEHOLDER.search(end.upper())
            for end in ends
        )
    )
