"""The extractor that needs no language model."""

import re

from runs.extraction import dates
from runs.extraction.types import Dropped, Extraction, Memory, Message, Reason, Transcript


def extract(transcript: Transcript) -> Extraction:
    result = Extraction()
    for message in (*transcript.messages, Message("customer", transcript.document)):
        for text in filter(None, re.split(r"(?<=[.!?])\s+", message.text)):
            if message.role == "agent":
                result.dropped.append(Dropped(text, Reason.AGENT_CLAIM))
            elif text.endswith("?") or len(text.split()) < 3:
                result.dropped.append(Dropped(text, Reason.SMALL_TALK))
            else:
                result.memories.append(Memory(dates.resolve(text, transcript.ended_at), text, "fact", 0.5))
    return result
