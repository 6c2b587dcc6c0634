"""Extraction by a language model, which only proposes: the checks decide what is kept."""

import re
from dataclasses import asdict, replace

from facts import llm
from runs.extraction import chunks, grounding
from runs.extraction.checks import screen
from runs.extraction.dates import resolve
from runs.extraction.proposals import INSTRUCTIONS, Proposals, ProposedMemory, ProposedRelation
from runs.extraction.types import CUSTOMER, Dropped, Extraction, Memory, Reason, Relation, Transcript
from spaces.masking import PLACEHOLDER

ENTITY = re.compile(rf"{CUSTOMER}|[^\W\d]\w{{0,39}}:\S.{{0,99}}")
RELATIONSHIP = re.compile(r"\w[\w ]{0,59}")


def extract(transcript: Transcript) -> Extraction:
    """Raises Unavailable if any chunk fails, since half an extraction would pass for a whole one."""
    attributes = [asdict(attribute) for attribute in transcript.attributes]
    answers = [
        llm.ask(Proposals, INSTRUCTIONS, {"attributes": attributes, **asdict(chunk)})
        for chunk in chunks.split(transcript)
    ]
    proposed = {(item.content, item.quote): item for answer in answers for item in answer.memories}
    idle = [texts for texts in proposed if all(grounding.is_small_talk(text, transcript) for text in texts)]
    result = screen([_memory(item) for texts, item in proposed.items() if texts not in idle], transcript)
    result.dropped += [Dropped(content, Reason.SMALL_TALK) for content, _ in idle]
    # Dates come after the checks, which compare the content with what was said.
    result.memories = [
        replace(memory, content=resolve(memory.content, transcript.ended_at)) for memory in result.memories
    ]
    values = {}
    for value in grounding.typed(
        (item for answer in answers for item in answer.values), transcript.attributes
    ):
        if reason := grounding.objection(value, transcript):
            result.dropped.append(Dropped(f"{value.attribute}: {value.value}", reason))
        else:
            values[value.attribute] = value
    result.values = list(values.values())
    return result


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
