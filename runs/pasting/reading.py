from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from pydantic import Field

from runs.inputs import ROLES, Text
from runs.models import SpeakerRole
from runs.pasting import chat_json, labels, roles
from runs.pasting.labels import Said
from spaces import limits
from spaces.errors import Invalid
from spaces.values import Input, Line

NO_SPEAKER = "none"
OTHER_LABELS_OFFERED = 8


class Pasted(Input):
    text: Text
    speakers: Annotated[
        dict[Line, Literal["customer", "agent", "tool", "none"]],
        Field(
            description="Roles by label, in place of the guesses. With `none`, the label is part of the text."
        ),
    ] = {}


@dataclass(frozen=True)
class Speaker:
    label: str  # A turn with no label has its number instead, as in `#3`.
    role: str


@dataclass(frozen=True)
class ReadTurn:
    label: str
    role: str
    text: str


@dataclass(frozen=True)
class Reading:
    speakers: list[Speaker]
    turns: list[ReadTurn]

    @property
    def messages(self) -> list[dict[str, str]]:
        return [{"role": turn.role, "text": turn.text} for turn in self.turns]


@cache
def role_names() -> dict[str, str]:
    """The API's names for the roles, and the console's in each of its languages."""
    names = ROLES | {role: role for role in SpeakerRole.values}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names |= {str(role.label).casefold(): role.value for role in SpeakerRole}
    return names


def read(pasted: Pasted) -> Reading:
    said, unused = split(pasted)
    if not said:
        raise Invalid(_("Nobody says anything in this text."))
    if len(said) > limits.TRANSCRIPT_MESSAGES:
        raise Invalid(_("A conversation can have at most %d turns.") % limits.TRANSCRIPT_MESSAGES)
    chosen: dict[str, str] = {label: role for label, role in pasted.speakers.items() if role != NO_SPEAKER}
    turns = with_roles(said, chosen)
    speakers = {turn.label: turn.role for turn in turns} | dict.fromkeys(unused, NO_SPEAKER)
    return Reading([Speaker(*each) for each in speakers.items()], turns)


def split(pasted: Pasted) -> tuple[list[Said], list[str]]:
    """The turns, and what looked like labels but was read as text."""
    if chat_json.is_json(pasted.text):
        return chat_json.turns_of(pasted.text), []
    lines = labels.lines_of(pasted.text)
    offered = list(dict.fromkeys(line.label for line in labels.candidates(lines)))
    likely = labels.likely_speakers(lines, role_names())
    speakers = {
        label
        for label in offered
        if (pasted.speakers[label] != NO_SPEAKER if label in pasted.speakers else label in likely)
    }
    unused = [label for label in offered if label not in speakers]
    unused.sort(key=lambda label: label not in pasted.speakers)
    return labels.turns_of(lines, speakers), unused[:OTHER_LABELS_OFFERED]


def with_roles(said: Sequence[Said], chosen: dict[str, str]) -> list[ReadTurn]:
    named = [turn for turn in said if turn.label]
    known = {turn.label: role for turn in named if (role := role_names().get(turn.label.casefold()))}
    by_label = chosen | roles.of_speakers(named, known | chosen)
    names = [turn.label or f"#{number}" for number, turn in enumerate(said, 1)]
    settled = {position: by_label[name] for position, name in enumerate(names) if name in by_label}
    texts = [turn.text for turn in said]
    found = list(settled.values()) if len(settled) == len(said) else roles.of_turns(texts, settled)
    return [ReadTurn(*each) for each in zip(names, found, texts, strict=True)]
