"""The lines of an archive, as they are checked on the way in."""

from datetime import date
from typing import Annotated, Literal, Self
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import Field, StringConstraints, model_validator
from pydantic_core import from_json

from facts.models import Handling, Kind, Matter, Outcome, Review, State
from graphs.inputs import EntityId, Name, Relationship
from spaces.errors import Invalid
from spaces.values import (
    Content,
    Identifier,
    Input,
    Labels,
    Line,
    Metadata,
    Moment,
    Query,
    RowId,
    Share,
    Storable,
    parse,
)

POSITION_BITS = 30
Count = Annotated[int, Field(ge=0, lt=2**30)]
Cosine = Annotated[float, Field(allow_inf_nan=False)]
ActorName = Annotated[str, StringConstraints(max_length=150), Storable]
Place = tuple[Annotated[int, Field(ge=0)], Annotated[int, Field(ge=0, lt=2**POSITION_BITS)]]


class Record(Input):
    scope: Labels  # No default: a line that has lost its scope must not become shared.

    def require_readable(self, *others: Labels) -> None:
        if not all(labels.items() <= self.scope.items() for labels in others):
            raise ValueError(_("it names an entity in a scope that its own cannot read"))


class EntityName(Input):
    entity: EntityId
    scope: Labels


class EntityRecord(Record):
    entity: EntityId
    name: Name
    aliases: list[Name] = []
    attributes: Metadata = {}
    declared: bool = False
    excluded: bool = False
    created_at: Moment


class MergeRecord(Record):
    entity: EntityId
    into: EntityName

    @model_validator(mode="after")
    def stays_in_scope(self) -> Self:
        if self.into.scope not in (self.scope, {}):
            raise ValueError(_("an entity merges only into one in its own scope or a shared one"))
        return self


class Stated(Input):
    content: Content
    summary: Line
    kind: Kind
    importance: Share
    metadata: Metadata = {}
    key: Line = ""
    run: Identifier | Literal[""] = ""
    observed_at: Moment
    expires_at: Moment | None = None
    matter: Matter | Literal[""] = ""
    due_on: date | None = None
    ends_on: date | None = None
    created_at: Moment


class WriteRecord(Stated):
    fingerprint: UUID
    outcome: Outcome
    actor: ActorName = ""
    quote: Query = ""
    cosine: Cosine | None = None
    current: bool = False
    place: Place | None = None


History = Annotated[list[WriteRecord], Field(min_length=1)]


class FactRecord(Stated, Record):
    # The ids that the source gave are for people to read.
    id: RowId | None = None
    version: RowId | None = None
    successor: RowId | None = None

    state: State
    handling: Handling = Handling.PLAIN
    sensitive: bool = False
    closed_at: Moment | None = None
    timed: bool = False
    times_written: Annotated[Count, Field(ge=1)] = 1
    times_reused: Count = 0
    times_useful: Count = 0
    times_wrong: Count = 0
    written_at: Moment
    recalled_at: Moment | None = None
    decayed_at: Moment | None = None
    subject: EntityName | None = None
    relationship: Relationship | None = None
    object: EntityName | None = None
    history: History

    @model_validator(mode="after")
    def item_is_json(self) -> Self:
        if self.handling == Handling.ITEM and not isinstance(
            from_json(self.content, allow_inf_nan=False), dict
        ):
            raise ValueError(_("must be a JSON object"))
        return self

    @property
    def ends(self) -> list[EntityName]:
        return [end for end in (self.subject, self.object) if end]

    @model_validator(mode="after")
    def is_consistent(self) -> Self:
        if len(self.ends) != (2 if self.relationship else 0):
            raise ValueError(_("a triple needs a subject, a relationship and an object"))
        if self.state == State.EXPIRED and not self.expires_at:
            raise ValueError(_("an expired fact needs expires_at"))
        if any(each.current and each.content != self.content for each in self.history):
            raise ValueError(_("content differs from that of the current write in its history"))
        self.require_readable(*(end.scope for end in self.ends))
        return self


class HistoryRecord(Record):
    """More writes of the fact whose latest so far is `after`."""

    after: UUID
    history: History


class SuccessionRecord(Record):
    fact: UUID
    state: State
    successor: UUID


class ReviewRecord(Record):
    reason: Review.Reason
    status: Review.Decision | Literal["open"]
    note: Query = ""
    facts: list[UUID] = []
    replaces: UUID | None = None
    entities: list[EntityName] = []
    cosine: Cosine | None = None
    unsure: bool = False
    opinion: Query = ""
    created_at: Moment

    @model_validator(mode="after")
    def is_consistent(self) -> Self:
        if (len(self.facts), len(self.entities)) not in SIDES[self.reason]:
            raise ValueError(_("it has the wrong number of facts or entities for its reason"))
        self.require_readable(*(each.scope for each in self.entities))
        return self


# How many facts and entities a review item has.
SIDES = {
    Review.Reason.DUPLICATE: [(2, 0)],
    Review.Reason.CONFLICT: [(2, 0)],
    Review.Reason.RESTATED: [(1, 0), (2, 0)],
    Review.Reason.HELD: [(1, 0)],
    Review.Reason.WRONG: [(1, 0)],
    Review.Reason.FORGET: [],  # It points into the log, which stays behind.
    Review.Reason.LOOK_ALIKE: [(0, 2)],
    Review.Reason.AMBIGUOUS: [(0, 3)],
}
SHAPES: dict[str, type[Record]] = {
    "entity": EntityRecord,
    "merge": MergeRecord,
    "fact": FactRecord,
    "history": HistoryRecord,
    "succession": SuccessionRecord,
    "review": ReviewRecord,
}


def read(text: str) -> Record:
    try:
        fields = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Invalid(_("The line is not JSON: %s") % error) from None
    shape = SHAPES.get(str(fields.pop("record", ""))) if isinstance(fields, dict) else None
    if shape is None:
        raise Invalid(_("record: must be one of %s.") % ", ".join(SHAPES))
    return parse(shape, fields)
