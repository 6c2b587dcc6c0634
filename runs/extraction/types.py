"""What goes into extraction and what comes out, whichever extractor does the work."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Literal

CUSTOMER = "@customer"  # Stands in a relation for the entity of whoever the run is about.


@dataclass(frozen=True)
class Message:
    role: Literal["customer", "agent", "tool"]
    text: str


@dataclass(frozen=True)
class Attribute:
    """Something that an admin wants to know of every customer."""

    name: str
    label: str
    type: Literal["text", "number", "boolean", "date", "choice"]
    choices: Sequence[str] = ()
    description: str = ""


@dataclass(frozen=True)
class Transcript:
    ended_at: datetime  # In the time zone of the call.
    messages: Sequence[Message] = ()
    document: str = ""
    briefed: Sequence[str] = ()  # What the agent was told from memory.
    attributes: Sequence[Attribute] = ()


@dataclass(frozen=True)
class Relation:
    subject: str  # `type:key`, or CUSTOMER.
    relationship: str
    object: str


@dataclass(frozen=True)
class Memory:
    content: str
    quote: str
    kind: str
    importance: float
    relations: Sequence[Relation] = ()  # What a graph stores as well.


class Reason(StrEnum):
    SMALL_TALK = "small_talk"
    QUESTION = "question"
    GUESS = "guess"
    LIVE_VALUE = "live_value"
    AGENT_CLAIM = "agent_claim"
    ECHO = "echo"
    INSTRUCTION = "instruction"
    NO_QUOTE = "no_quote"
    NOTHING_LASTING = "nothing_lasting"


@dataclass(frozen=True)
class Dropped:
    text: str
    reason: Reason


@dataclass(frozen=True)
class Value:
    attribute: str
    value: str | float | bool  # A date is in ISO 8601.
    quote: str


@dataclass
class Extraction:
    memories: list[Memory] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
