"""Reads chat messages as OpenAI's API has them, or as ours does."""

import json
import re

from django.utils.translation import gettext as _
from pydantic import AliasChoices, BaseModel, Field

from runs.inputs import Text
from runs.pasting.labels import Said
from spaces.errors import Invalid
from spaces.values import Line, parse

START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
IGNORED = ("system", "developer")


class Part(BaseModel):
    text: Text = ""


class ChatMessage(BaseModel):
    role: Line = Field(validation_alias=AliasChoices("role", "speaker"))
    content: Text | list[Part] | None = Field(None, validation_alias=AliasChoices("content", "text"))

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content).strip()
        return (self.content or "").strip()


class Chat(BaseModel):
    messages: list[ChatMessage]


def is_json(text: str) -> bool:
    return bool(START.match(text))


def turns_of(text: str) -> list[Said]:
    """From a list of messages, an object that has `messages`, or one message on each line."""
    try:
        if all(line.startswith("{") and line.endswith("}") for line in text.strip().splitlines()):
            data = json.loads(f"[{','.join(text.strip().splitlines())}]")
            data = data[0] if "messages" in data[0] else data
        else:
            data = json.loads(text)
    except json.JSONDecodeError as error:
        raise Invalid(_("This looks like JSON, but it breaks off at line %d.") % error.lineno) from None
    except RecursionError:
        raise Invalid(_("This JSON is nested too deeply.")) from None
    if not (isinstance(data, dict) and "messages" in data):
        data = {"messages": data if isinstance(data, list) else [data]}
    return [
        Said(each.role, each.text)
        for each in parse(Chat, data).messages
        if each.text and each.role not in IGNORED
    ]
