"""Further checks on what a language model proposes, chiefly attribute values."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from runs.extraction import builtin, stated
from runs.extraction.checks import screen
from runs.extraction.coercion import coerce
from runs.extraction.dates import resolve
from runs.extraction.proposals import ProposedValue
from runs.extraction.types import Attribute, Memory, Message, Reason, Transcript, Value
from spaces.masking import PLACEHOLDER

# "Gold." makes no memory, yet it answers a question about the tier.
TOO_SLIGHT_FOR_A_MEMORY = {Reason.SMALL_TALK, Reason.NOTHING_LASTING}


def typed(items: Iterable[ProposedValue], attributes: Iterable[Attribute]) -> Iterator[Value]:
    by_name = {attribute.name: attribute for attribute in attributes}
    for item in items:
        if item.attribute in by_name and not PLACEHOLDER.search(str(item.value)):
            with suppress(ValueError):
                yield Value(item.attribute, coerce(by_name[item.attribute], item.value), item.quote)


def objection(value: Value, transcript: Transcript) -> Reason | None:
    """A small model pairs real quotes with invented values, so the quote must bear the value out."""
    sources = [transcript.document, *(turn.text for turn in transcript.messages if turn.role != "agent")]
    if not (value.quote and any(value.quote in source for source in sources)):
        return Reason.NO_QUOTE
    attribute = next(attribute for attribute in transcript.attributes if attribute.name == value.attribute)
    dropped = screen([Memory(value.quote, value.quote, "profile", 0.5)], transcript).dropped
    reason = dropped[0].reason if dropped else None
    if _spells_out(attribute, value, transcript) or _is_answered(attribute, value, transcript):
        return None if reason in TOO_SLIGHT_FOR_A_MEMORY else reason
    if is_small_talk(value.quote, transcript):
        return Reason.SMALL_TALK
    return reason if _may_imply(attribute, value.quote) else Reason.GUESS


def is_small_talk(text: str, transcript: Transcript) -> bool:
    """Whether the built-in extractor hears nothing else in it."""
    heard = builtin.extract(Transcript(transcript.ended_at, [Message("customer", text)]))
    return not heard.memories and {item.reason for item in heard.dropped} == {Reason.SMALL_TALK}


def _spells_out(attribute: Attribute, value: Value, transcript: Transcript) -> bool:
    quote, wanted = value.quote.casefold(), str(value.value).casefold()
    match attribute.type:
        case "number":
            return value.value in stated.numbers(quote)
        case "date":
            return wanted[:4] in resolve(quote, transcript.ended_at)
        case _:
            return wanted in quote


def _is_answered(attribute: Attribute, value: Value, transcript: Transcript) -> bool:
    """By a bare yes or no, to a question that names the attribute or the value."""
    reply = value.quote.strip(" .!")
    if (stated.NO if value.value is False else stated.YES).fullmatch(reply):
        topic = stated.names(attribute) if attribute.type == "boolean" else re.escape(str(value.value))
        return any(
            asked.role == "agent" and value.quote in told.text and re.search(topic, asked.text, re.IGNORECASE)
            for asked, told in pairwise(transcript.messages)
        )
    return False


def _may_imply(attribute: Attribute, quote: str) -> bool:
    """Only the model can tell that a sentence means yes, or names a choice in another language."""
    if attribute.type == "choice":
        return all(
            choice.isascii() != quote.isascii() and choice.casefold() not in quote.casefold()
            for choice in attribute.choices
        )
    return attribute.type == "boolean"
