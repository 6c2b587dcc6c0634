"""The checks on attribute values that a language model proposes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from runs.extraction import stated
from runs.extraction.checks import screen
from runs.extraction.coercion import coerce
from runs.extraction.dates import resolve
from runs.extraction.proposals import ProposedValue
from runs.extraction.types import Attribute, Memory, Reason, Transcript, Value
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
    sources = [transcript.document, *(turn.text for turn in transcript.messages if turn.role != "agent")]
    if not (value.quote and any(value.quote in source for source in sources)):
        return Reason.NO_QUOTE
    if not _shows(value, transcript):
        return Reason.GUESS
    dropped = screen([Memory(value.quote, value.quote, "profile", 0.5)], transcript).dropped
    reasons = (item.reason for item in dropped if item.reason not in TOO_SLIGHT_FOR_A_MEMORY)
    return next(reasons, None)


def _shows(value: Value, transcript: Transcript) -> bool:
    """A small model pairs real quotes with invented values. Yes or no can only be taken on trust."""
    attribute = next(attribute for attribute in transcript.attributes if attribute.name == value.attribute)
    quote, wanted = value.quote.casefold(), str(value.value).casefold()
    match attribute.type:
        case "text":
            return wanted in quote
        case "choice":
            # A choice may be said in another language, or confirmed by a "yes", so only a rival counts against it.
            rivals = any(choice.casefold() in quote for choice in attribute.choices)
            return wanted in quote or not (rivals or _is_unrelated(attribute, value.quote))
        case "number":
            return value.value in stated.numbers(quote)
        case "date":
            return wanted[:4] in resolve(quote, transcript.ended_at)
        case "boolean":
            return True


def _is_unrelated(attribute: Attribute, quote: str) -> bool:
    is_foreign = all(choice.isascii() != quote.isascii() for choice in attribute.choices)
    return not (is_foreign or stated.YES.fullmatch(quote.strip(" .!")))
