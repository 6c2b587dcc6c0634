"""Cuts a transcript into pieces that a small model can read, and answer for, in one call."""

from collections.abc import Iterator
from dataclasses import dataclass

from runs.extraction.types import Transcript

# Hangul can cost a token a character, and the answer repeats much of what it is given.
CHARACTERS = 2_000
TURNS = 24
CONTEXT_CHARACTERS = 300
BREAKS = ("\n\n", "\n", ". ", "? ", "! ", " ")

Turn = dict[str, str]


@dataclass(frozen=True)
class Chunk:
    earlier: Turn | None  # The end of the chunk before, which may be the question that this one answers.
    turns: list[Turn]


def split(transcript: Transcript) -> Iterator[Chunk]:
    sources = [
        *((message.role, message.text) for message in transcript.messages),
        ("document", transcript.document),
    ]
    chunk, size = Chunk(None, []), 0
    for role, text in sources:
        for piece in filter(str.strip, _pieces(text)):
            if size + len(piece) > CHARACTERS or len(chunk.turns) == TURNS:
                yield chunk
                last = chunk.turns[-1]
                chunk, size = Chunk({**last, "text": last["text"][-CONTEXT_CHARACTERS:]}, []), 0
            chunk.turns.append({"role": role, "text": piece})
            size += len(piece)
    if chunk.turns:
        yield chunk


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while (limit := start + CHARACTERS) < len(text):
        places = ((text.rfind(mark, start + CHARACTERS // 2, limit), mark) for mark in BREAKS)
        end = next((place + len(mark) for place, mark in places if place >= 0), limit)
        yield text[start:end]
        start = end
    yield text[start:]
