"""Chat messages, reduced to what a transcript keeps."""

import re
from collections.abc import Mapping
from typing import Any

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def text_of(content: Any) -> str:
    """Of a message's content, which may be text, parts or None. Images and audio are left out."""
    if isinstance(content, list | tuple):
        parts = (part.get("text") if isinstance(part, Mapping) else part for part in content)
        content = "\n".join(part for part in parts if part and isinstance(part, str))
    return UNSTORABLE.sub("\ufffd", content) if isinstance(content, str) else ""


def turn_of(message: Any) -> dict[str, str] | None:
    """From a mapping, or an object such as the OpenAI library's. None if nothing was said."""
    fields = message if isinstance(message, Mapping) else message.model_dump()
    role, text = fields.get("role", ""), text_of(fields.get("text") or fields.get("content"))
    return {"role": role, "text": text} if text and role not in ("system", "developer") else None
