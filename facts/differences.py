"""Marks the words in which two texts differ."""

import re
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from itertools import accumulate

WORD = re.compile(r"\w+|\W")
# A longer block is marked whole.
WORD_BY_WORD_UP_TO = 3_000
STEPS_PER_ITEM = 50
SKIPPED_UP_TO = 6
LOOKED_AHEAD = 30

Span = tuple[str, str]  # How the text stands ("same", "removed" or "added"), and the text.


class BoundedMatcher(SequenceMatcher[str]):
    """Takes time in step with the texts' length. difflib's own search is cubic where items repeat."""

    b2j: dict[str, list[int]]

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, old, new)
        self.old, self.new = old, new
        self.steps_left = STEPS_PER_ITEM * (len(old) + len(new))
        # What a search of the first n old items costs: a step for each, and for each of its equals.
        self.steps = [0, *accumulate(1 + len(self.b2j.get(item, ())) for item in old)]

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        old, new = range(len(self.old))[alo:ahi], range(len(self.new))[blo:bhi]
        if (steps := self.steps[old.stop] - self.steps[old.start]) <= self.steps_left:
            self.steps_left -= steps
            if (match := super().find_longest_match(alo, ahi, blo, bhi)).size:
                return match
        return self.match_at_an_end(old, new)

    def match_at_an_end(self, old: range, new: range) -> Match:
        """The common ending, or else the best match within a few items of the start."""
        if size := self.common(old[::-1], new[::-1]):
            return Match(old.stop - size, new.stop - size, size)
        rests = [
            (range(i, old.stop), range(j, new.stop))
            for i in old[:SKIPPED_UP_TO]
            for j in new[:SKIPPED_UP_TO]
            if self.old[i] == self.new[j]
        ]
        rests.sort(key=lambda rest: rest[0].start + rest[1].start)
        old, new = max(
            rests, key=lambda rest: self.common(rest[0][:LOOKED_AHEAD], rest[1]), default=(old, new)
        )
        return Match(old.start, new.start, self.common(old, new))

    def common(self, old: range, new: range) -> int:
        """How many of these positions hold equal items before the first that differ."""
        differing = (n for n, (i, j) in enumerate(zip(old, new, strict=False)) if self.old[i] != self.new[j])
        return next(differing, min(len(old), len(new)))


def differences(old: str, new: str) -> list[Span]:
    """Both texts as one sequence, compared by line and then by word."""
    spans: list[Span] = []
    for is_same, before, after in blocks(old.splitlines(keepends=True), new.splitlines(keepends=True)):
        by_word = not is_same and len(before) + len(after) <= WORD_BY_WORD_UP_TO
        parts = blocks(WORD.findall(before), WORD.findall(after)) if by_word else [(is_same, before, after)]
        for same, removed, added in parts:
            spans += [("same", removed)] if same else [("removed", removed), ("added", added)]
    return [span for span in spans if span[1]]


def blocks(old: list[str], new: list[str]) -> Iterator[tuple[bool, str, str]]:
    for tag, start, end, new_start, new_end in BoundedMatcher(old, new).get_opcodes():
        yield tag == "equal", "".join(old[start:end]), "".join(new[new_start:new_end])


def sides(old: str, new: str) -> tuple[list[Span], list[Span]]:
    spans = differences(old, new)
    return [span for span in spans if span[0] != "added"], [span for span in spans if span[0] != "removed"]
