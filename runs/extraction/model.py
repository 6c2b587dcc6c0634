"""Extraction by a language model, which only proposes: the checks decide what is kept."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace

from django.utils.translation import gettext as _

from facts import llm
from runs.extraction import chunks
from runs.extraction.checks import screen
from runs.extraction.coercion import coerce
from runs.extraction.dates import resolve
from runs.extraction.proposals import INSTRUCTIONS, Proposals, ProposedMemory, ProposedRelation, ProposedValue
from runs.extraction.types import CUSTOMER, Dropped, Extraction, Memory, Reason, Relation, Transcript, Value
from spaces.errors import Unavailable
from spaces.masking import PLACEHOLDER

CONTENT_CHARACTERS = 1_000
ENTITY = re.compile(rf"{CUSTOMER}|[a-z][a-z0-9_]{{0,39}}:\S.{{0,99}}")
RELATIONSHIP = re.compile(r"\w[\w ]{0,59}")
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def extract(transcript: Transcript) -> Extraction:
    """Raises Unavailable if any chunk fails, since half an extraction would pass for a whole one."""
    answers = [_ask(chunk, transcript) for chunk in chunks.split(transcript)]
    proposed = {(item.content, item.quote): item for answer in answers for item in answer.memories if item}
    candidates = [_memory(item) for item in proposed.values()]
    result = screen(candidates, transcript)
    # Dates come after the checks, which compare the content with what was said.
    result.memories = [
        replace(memory, content=resolve(memory.content, transcript.ended_at)) for memory in result.memories
    ]
    values = {
        value.attribute: value for answer in answers for value in _values(answer.values, transcript, result)
    }
    result.values = list(values.values())
    return result


def _ask(chunk: chunks.Chunk, transcript: Transcript) -> Proposals:
    attributes = [asdict(attribute) for attribute in transcript.attributes]
    answer = llm.ask(Proposals, INSTRUCTIONS, {"attributes": attributes, **asdict(chunk)})
    usable = [item for item in answer.memories if item and _is_well_formed(item)]
    if answer.memories and not usable:
        raise Unavailable(_("The language model proposed memories, but none in the shape asked for."))
    return Proposals(memories=usable, values=[item for item in answer.values if item])


def _is_well_formed(item: ProposedMemory) -> bool:
    return 0 < len(item.content) <= CONTENT_CHARACTERS and not UNSTORABLE.search(item.content + item.quote)


def _memory(item: ProposedMemory) -> Memory:
    relations = (
        Relation(one.subject, one.relationship, one.object)
        for one in item.relations
        if one and _is_sound(one)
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


def _values(items: list[ProposedValue], transcript: Transcript, result: Extraction) -> Iterator[Value]:
    """Those that fit their attribute and pass the checks. The rest of the checked are noted in `result`."""
    attributes = {attribute.name: attribute for attribute in transcript.attributes}
    for item in items:
        if (
            item.attribute not in attributes
            or PLACEHOLDER.search(str(item.value))
            or UNSTORABLE.search(item.quote)
        ):
            continue
        with suppress(ValueError):
            value = coerce(attributes[item.attribute], item.value)
            yield Value(item.attribute, value, item.quote)
