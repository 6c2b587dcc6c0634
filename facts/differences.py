"""Marks the words in which two texts differ."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

WORD = re.compile(r"\w+|\W")
# Matching words takes quadratic time, so a longer block is marked whole.
WORD_BY_WORD_UP_TO = 3_000

Span = tuple[str, str]  # How the text stands ("same", "removed" or "added"), and the text.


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
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        yield tag == "equal", "".join(old[start:end]), "".join(new[new_start:new_end])


def sides(old: str, new: str) -> tuple[list[Span], list[Span]]:
    spans = differences(old, new)
    return [span for span in spans if span[0] != "added"], [span for span in spans if span[0] != "removed"]
