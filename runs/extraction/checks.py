"""The checks that every proposed memory passes, whichever extractor proposed it."""

from collections.abc import Iterable

from runs.extraction.types import Dropped, Extraction, Memory, Reason, Transcript


def screen(candidates: Iterable[Memory], transcript: Transcript) -> Extraction:
    texts = [transcript.document, *(m.text for m in transcript.messages if m.role != "agent")]
    result = Extraction()
    for memory in candidates:
        if memory.quote and any(memory.quote in text for text in texts):
            result.memories.append(memory)
        else:
            result.dropped.append(Dropped(memory.content, Reason.NO_QUOTE))
    return result
