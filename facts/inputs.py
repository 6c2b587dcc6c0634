"""What callers ask for. The console, the API and imports all build these."""

from datetime import date, datetime, timedelta
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from pydantic import Field, model_validator

from facts.models import Kind, Matter, State, View
from spaces import limits
from spaces.values import (
    Content,
    Identifier,
    Input,
    Labels,
    Limit,
    Line,
    Metadata,
    Moment,
    Query,
    RowId,
    Share,
)

AsOf = Annotated[Moment | None, Field(description="Gives what was live at this moment, in its wording then.")]


class FactInput(Input):
    content: Content
    summary: Line = ""
    scope: Labels = {}
    kind: Kind = Kind.FACT
    importance: Share = 0.5
    metadata: Metadata = {}
    ttl_seconds: Annotated[float, Field(gt=0, le=limits.TTL_SECONDS)] | None = None
    expires_at: Moment | None = None
    observed_at: Moment | None = None
    key: Line = ""
    run: Identifier | None = None
    quote: Query = ""
    sensitive: bool = False
    matter: Matter | None = Field(default=None, description="It is open until someone closes it.")
    due_on: date | None = Field(default=None, description="Of a `matter`, which is overdue after this day.")
    ends_on: date | None = Field(default=None, description="A week after this day it leaves briefings.")

    @model_validator(mode="after")
    def one_expiry(self) -> Self:
        if self.ttl_seconds and self.expires_at:
            raise ValueError(_("give ttl_seconds or expires_at, not both"))
        return self

    @model_validator(mode="after")
    def due_or_ending(self) -> Self:
        if self.due_on and not self.matter:
            raise ValueError(_("due_on needs a matter: issue or promise"))
        if self.ends_on and self.matter:
            raise ValueError(
                _("an issue or a promise is closed and does not end, so give due_on, not ends_on")
            )
        return self

    def expiry(self, now: datetime) -> datetime | None:
        return now + timedelta(seconds=self.ttl_seconds) if self.ttl_seconds else self.expires_at


class SummaryInput(FactInput):
    """A conversation's summary. Only extraction writes one."""


class RetiredInput(FactInput):
    """A fact that another system had already superseded. Only an import writes one."""

    replaced_by: Content  # The successor's text. If no fact of its scope has that, it has no successor.


class Report(Input):
    note: Annotated[Query, Field(description="What is wrong. With a note, the report waits in Review.")] = ""


class Replacement(Input):
    """A field left out keeps its value. `scope` only finds the fact: a fact never changes scope."""

    content: Content
    summary: Line = ""
    scope: Labels = {}
    kind: Kind | None = None
    importance: Share | None = None
    metadata: Metadata | None = None
    ttl_seconds: Annotated[float, Field(gt=0, le=limits.TTL_SECONDS)] | None = None
    run: Identifier | None = None
    replaces: RowId | None = Field(
        default=None, description="The `version` that was edited; 409 if there is a newer one."
    )


class Filters(Input):
    """What lists, bulk changes and recalls all narrow by. The times are about when a fact was observed."""

    kind: Kind | None = None
    metadata: Metadata = {}
    since: Moment | None = None
    before: Moment | None = None


class Selection(Filters):
    """Facts that meet every condition given."""

    ids: Annotated[list[RowId], Field(max_length=limits.BATCH_FACTS)] | None = None
    scope: Labels = {}
    state: State | Literal["all"] = State.LIVE
    contains: Query = ""
    up_to: RowId | None = Field(default=None, description="Leaves out facts that are newer than this id.")
    view: View | None = None

    @property
    def is_everything(self) -> bool:
        conditions = (self.scope, self.kind, self.metadata, self.contains, self.since, self.before, self.view)
        return self.ids is None and not any(conditions)


class Question(Filters):
    query: Query = ""
    scope: Labels = {}
    limit: Limit | None = None
    preset: Line = ""
    run: Identifier | None = None
    as_of: AsOf = None
    time_zone: ZoneInfo | None = Field(default=None, description="In which the query's dates are read.")
