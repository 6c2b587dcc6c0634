from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, Field, StringConstraints, model_validator

from runs.models import Channel, Extractor
from spaces import limits
from spaces.values import Identifier, Input, Labels, Line, NotBlank, Query, Storable, clean_moment

Text = Annotated[str, StringConstraints(max_length=limits.TRANSCRIPT_CHARACTERS), Storable]
Examples = Annotated[list[Annotated[Line, NotBlank]], Field(max_length=100)]
ROLES = {"user": "customer", "assistant": "agent", "function": "tool", "developer": "system"}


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
    transcript_days: Annotated[int | None, Field(description="Null keeps transcripts for good.")] = None
    idle_minutes: int | None = None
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


class Part(BaseModel):
    """Of a chat message's content. Only its text is read."""

    text: Text = ""


class Turn(BaseModel):
    """`{role, text}`, or a chat message as OpenAI's API has it. Its other fields are ignored."""

    role: Annotated[
        Literal["customer", "agent", "tool", "user", "assistant", "function", "system", "developer"],
        AfterValidator(lambda role: ROLES.get(role, role)),
    ]
    text: Text = ""
    content: Text | Annotated[list[Part], Field(max_length=limits.TRANSCRIPT_MESSAGES)] | None = None
    tool_calls: list[Any] | None = None

    @model_validator(mode="after")
    def with_text(self) -> Self:
        if not self.model_fields_set & {"text", "content", "tool_calls"}:
            raise ValueError(_("give text or content"))
        if self.text and self.content:
            raise ValueError(_("give text or content, not both"))
        if isinstance(self.content, list):
            self.text = self.text or "\n".join(part.text for part in self.content if part.text)
        self.text = self.text or (self.content if isinstance(self.content, str) else "")
        return self


def said(turns: Sequence[Turn]) -> list[dict[str, str]]:
    return [{"role": turn.role, "text": turn.text} for turn in turns if turn.role != "system" and turn.text]


def bounded(turns: list[Turn]) -> list[Turn]:
    if sum(len(turn.text) for turn in turns) > limits.TRANSCRIPT_CHARACTERS:
        raise ValueError(_("the messages have more than %d characters in all") % limits.TRANSCRIPT_CHARACTERS)
    return turns


Turns = Annotated[list[Turn], Field(max_length=limits.TRANSCRIPT_MESSAGES), AfterValidator(bounded)]


class Appending(Input):
    messages: Turns
    position: Annotated[int, Field(ge=0)] | None = Field(
        default=None,
        description="How many messages came before these. With it, sending one twice adds it once.",
    )


class Document(Input):
    text: Annotated[Text, NotBlank]
    scope: Labels = {}


class Ending(Input):
    messages: Turns = []
    document: Text = ""
    ended_at: Annotated[datetime, AfterValidator(plausible)] | None = None

    @model_validator(mode="after")
    def of_one_kind(self) -> Self:
        if self.messages and self.document:
            raise ValueError(_("give messages or a document, not both"))
        return self
