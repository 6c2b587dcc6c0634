"""What goes into extraction and what comes out, whichever extractor does the work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import Literal

CUSTOMER = "@customer"  # Stands in a relation for the entity of whoever the run is about.


@dataclass(frozen=True)
class Message:
    role: Literal["customer", "agent", "tool", "document"]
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
class Known:
    """Something already remembered, as a language model is shown it."""

    content: str
    day: date
    is_open: bool = False
    versions: tuple[int, ...] = ()  # The wording that was read, in each space that has it.


@dataclass(frozen=True)
class Transcript:
    ended_at: datetime  # In the time zone of the call.
    messages: Sequence[Message] = ()
    document: str = ""
    briefed: Sequence[str] = ()  # What the agent was told from memory.
    attributes: Sequence[Attribute] = ()
    never_remember: Sequence[str] = ()
    instructions: str = ""  # For a language model only.


Recall = Callable[[Transcript], Sequence[Known]]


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
    sensitive: bool = False
    only_relations: bool = False  # They are then worded from their ends.
    is_summary: bool = False
    is_open_issue: bool = False
    is_rewritten: bool = False  # Of a summary: its lines are a model's, and `quote` has a line for each.
    is_doubtful: bool = False
    ends_on: date | None = None
    restates: Known | None = None
    updates: Known | None = None


@dataclass(frozen=True)
class Closing:
    matter: Known
    fix: str


@dataclass(frozen=True)
class Statement:
    """A sentence in which a graph may look for relations, whether or not it was kept as a memory."""

    text: str
    quote: str
    by_customer: bool
    question: str = ""  # What a bare answer was to. It is the agent's, so its names count for nothing.
    follows: bool = False  # Straight after the statement before, so that a pronoun may refer to that.
    passages: Sequence[str] = ()  # The quotes of those that it overlaps.
    sensitive: bool = False


class Reason(StrEnum):
    SMALL_TALK = "small_talk"
    QUESTION = "question"
    GUESS = "guess"
    LIVE_VALUE = "live_value"
    AGENT_CLAIM = "agent_claim"
    ECHO = "echo"
    INSTRUCTION = "instruction"
    NO_QUOTE = "no_quote"
    UNSUPPORTED = "unsupported"
    NOTHING_LASTING = "nothing_lasting"
    IDENTITY = "identity"
    QUOTED = "quoted"
    TOOL_NOISE = "tool_noise"
    OFF_RECORD = "off_record"
    REQUEST_TO_FORGET = "request_to_forget"
    NEVER_REMEMBER = "never_remember"


@dataclass(frozen=True)
class Dropped:
    text: str
    reason: Reason
    confidence: float = 1.0


@dataclass(frozen=True)
class Value:
    attribute: str
    value: str | float | bool  # A date is in ISO 8601.
    quote: str


@dataclass(frozen=True)
class Span:
    turn: int
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.turn == other.turn and self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class ForgetRequest:
    turn: int
    text: str
    everything: bool


@dataclass
class Extraction:
    memories: list[Memory] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    requests: list[ForgetRequest] = field(default_factory=list)
    off_record: list[Span] = field(default_factory=list)  # To be struck from the transcript.
    barred: dict[Span, Reason] = field(default_factory=dict)  # No extractor may keep anything from these.
    closings: list[Closing] = field(default_factory=list)


REASON_BY_LABEL = {
    "talk": Reason.SMALL_TALK,
    "ask": Reason.QUESTION,
    "guess": Reason.GUESS,
    "live": Reason.LIVE_VALUE,
    "claim": Reason.AGENT_CLAIM,
    "steps": Reason.AGENT_CLAIM,
    "identity": Reason.IDENTITY,
    "quoted": Reason.QUOTED,
    "noise": Reason.TOOL_NOISE,
    "instruction": Reason.INSTRUCTION,
}
