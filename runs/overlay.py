"""Lays what extraction kept and dropped over the transcript.

Passages are found by their words. Nothing stores a position, so erasure can change a turn freely.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

BETWEEN_TURNS = "\x00"  # No stored text holds it.
BETWEEN_STRETCHES = re.compile(r"\n| … ")

Entry = dict[str, Any]  # A write or a dropped passage, as the trace has it.


@dataclass
class Piece:
    """A stretch of a turn. The last stretch of a passage carries its notes."""

    text: str
    state: str = ""  # `kept`, `dropped`, or neither.
    notes: list[Entry] = field(default_factory=list)


class Overlay:
    def __init__(self, texts: Sequence[str], writes: Sequence[Entry], dropped: Sequence[Entry]) -> None:
        self.text = BETWEEN_TURNS.join(texts)
        self.marks: dict[tuple[int, int], Piece] = {}
        self.covered = bytearray(len(self.text))
        self.unplaced: list[Entry] = []
        # Several spaces, or several triples, may keep the same words.
        for write in {(each.get("quote"), each.get("kind")): each for each in writes}.values():
            self.keep(write)
        position = 0
        for entry in dropped:
            position = self.drop(entry, position)

    def keep(self, write: Entry) -> None:
        """A summary's quote is several passages. Any other is one, after the question that it answers."""
        pieces, position = [], 0
        for words in stretches(write.get("quote") or ""):
            if span := self.free_span(words, position) or next(self.spans(words, position), None):
                position = span[1]
                pieces.append(self.mark(span, "kept"))
        for piece in pieces if write.get("is_summary") else pieces[-1:]:
            piece.notes.append(write)

    def drop(self, entry: Entry, position: int) -> int:
        """Looks first after the last one, since "Okay." may be dropped many times. Returns where it ends."""
        piece, parts = None, stretches(entry["text"])
        for words in parts:
            if span := self.free_span(words, position):
                piece, position = self.mark(span, "dropped"), span[1]
        if piece:
            piece.notes.append(entry)
        elif not any(any(self.spans(words, 0)) for words in parts):  # Else it is kept as a fact's context.
            self.unplaced.append(entry)
        return position

    def spans(self, words: str, position: int) -> Iterator[tuple[int, int]]:
        """Where the words occur as whole words, from the position on and then from the start."""
        pattern = re.compile(r"\s+".join(map(re.escape, words.split())) + r"(?!(?<=\w)\w)")
        for found in chain(pattern.finditer(self.text, position), pattern.finditer(self.text)):
            if not (words[0].isalnum() and self.text[max(found.start() - 1, 0) : found.start()].isalnum()):
                yield found.span()

    def free_span(self, words: str, position: int) -> tuple[int, int] | None:
        return next(
            (span for span in self.spans(words, position) if not any(self.covered[slice(*span)])), None
        )

    def mark(self, span: tuple[int, int], state: str) -> Piece:
        """A new mark, or the one that the span overlaps."""
        start, end = span
        if any(self.covered[start:end]):
            return next(piece for (left, right), piece in self.marks.items() if left < end and start < right)
        self.covered[start:end] = b"\x01" * (end - start)
        return self.marks.setdefault(span, Piece(self.text[start:end], state))

    def turns(self) -> list[list[Piece]]:
        turns: list[list[Piece]] = [[]]
        position = 0
        for start, end in [*sorted(self.marks), (len(self.text), len(self.text))]:
            first, *others = self.text[position:start].split(BETWEEN_TURNS)
            turns[-1].append(Piece(first))
            turns += [[Piece(text)] for text in others]
            turns[-1].append(self.marks.get((start, end), Piece("")))
            position = end
        return [[piece for piece in turn if piece.text] for turn in turns]


def stretches(passage: str) -> list[str]:
    return [part.strip() for part in BETWEEN_STRETCHES.split(passage) if part.strip()]
