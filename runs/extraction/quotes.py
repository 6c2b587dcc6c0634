"""Finds a quote in a transcript, letter case and spacing aside."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from runs.extraction.clauses import Span

_BETWEEN = "\n"  # Folded text has no white space, so no quote can match across two texts.


@dataclass(frozen=True)
class Found:
    index: int  # Which of the texts holds it.
    span: Span


def _folded(text: str) -> str:
    """One character for each that is not white space, so that positions can be mapped back."""
    return "".join(char.lower()[0] for char in text if not char.isspace()).replace("’", "'")


class Finder:
    def __init__(self, texts: list[str]) -> None:
        self._texts = texts
        folded = [_folded(text) for text in texts]
        self._haystack = _BETWEEN.join(folded)
        self._starts = [0, *accumulate(len(text) + len(_BETWEEN) for text in folded)]
        self._positions = [[i for i, char in enumerate(text) if not char.isspace()] for text in texts]
        self._cursor = 0

    def occurrences(self, quote: str) -> Iterator[Found]:
        """Starts where the last search ended: quotes mostly come in order, so the text is read about once."""
        needle, cursor = _folded(quote), self._cursor
        if not needle:
            return
        for start, end in ((cursor, len(self._haystack)), (0, cursor + len(needle) - 1)):
            while (at := self._haystack.find(needle, start, end)) >= 0:
                self._cursor, start = at, at + 1
                yield self._found(at, len(needle))

    def _found(self, at: int, length: int) -> Found:
        index = bisect_right(self._starts, at) - 1
        positions, first = self._positions[index], at - self._starts[index]
        return Found(index, Span(self._texts[index], positions[first], positions[first + length - 1] + 1))
