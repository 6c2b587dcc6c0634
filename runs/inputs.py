from datetime import datetime
from typing import Annotated, Literal, Self

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, StringConstraints, model_validator

from runs.models import Channel, Extractor
from spaces import limits
from spaces.values import Identifier, Input, Labels, Line, NotBlank, Query, Storable, clean_moment

Text = Annotated[str, StringConstraints(max_length=limits.TRANSCRIPT_CHARACTERS), Storable]
Examples = Annotated[list[Annotated[Line, NotBlank]], Field(max_length=100)]
ROLES = {"user": "customer", "assistant": "agent"}


def plausible(moment: datetime) -> datetime:
    """A time with no zone stays so here: the agent's own zone is applied later."""
    clean_moment(moment)
    return moment


class Attached(Input):
    space: Line
    auto_remember: bool = False
    approve_first: bool = False
    preset: Line = ""
    shared_writes: bool = False


class AgentSettings(Input):
    memory_enabled: bool | None = None
    mask_pii: bool | None = None
    briefing_channels: list[Channel] | None = None
    briefing_characters: int | None = None
    summary_days: int | None = None
    time_zone: Line | None = None
    remember_description: Query | None = None
    never_remember: Examples | None = None
    extractor: Extractor | None = None
    extraction_instructions: Annotated[str, StringConstraints(max_length=2_000), Storable] | None = None
    transfers_to: Annotated[list[Line], Field(max_length=200)] | None = None
    spaces: Annotated[list[Attached], Field(max_length=50)] | None = None


class Start(Input):
    id: Identifier
    agent: Line = ""
    draft: bool = False


class RunStart(Start):
    scope: Labels = {}


class Turn(Input):
    role: Annotated[
        Literal["customer", "agent", "tool", "user", "assistant"],
        AfterValidator(lambda role: ROLES.get(role, role)),
    ]
    text: Text


class Ending(Input):
    messages: Annotated[list[Turn], Field(max_length=limits.TRANSCRIPT_MESSAGES)] = []
    document: Text = ""
    ended_at: Annotated[datetime, AfterValidator(plausible)] | None = None

    @model_validator(mode="after")
    def bounded(self) -> Self:
        if self.messages and self.document:
            raise ValueError(_("give messages or a document, not both"))
        if sum(len(turn.text) for turn in self.messages) > limits.TRANSCRIPT_CHARACTERS:
            raise ValueError(
                _("the messages have more than %d characters in all") % limits.TRANSCRIPT_CHARACTERS
            )
        return self
