"""Cuts a long text into overlapping passages, so that its end can be found as well as its start."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate

# A word and the space after it. The cap on its length gives places to cut in text that has no spaces.
WORD = re.compile(r"\s*(?:[^\s。！？]{1,16}[。！？]?|[。！？])\s*")
SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]]*\s|[。！？]")
OVERLAP = 0.2


def split(text: str, count_tokens: Callable[[str], int], limit: int) -> list[str]:
    """Passages of at most `limit` tokens that together hold all of `text`."""
    if count_tokens(text) <= limit:
        return [text]
    words = WORD.findall(text.strip())
    # Both lists are indexed by cut: cut n lies just before word n.
    tokens = [0, *accumulate(map(count_tokens, words))]
    quality = [0, *map(_quality_of_cut_after, words)]

    passages = []
    start = 0
    while (furthest := max(bisect_right(tokens, tokens[start] + limit) - 1, start + 1)) < len(words):
        halfway = min(bisect_left(tokens, tokens[start] + limit / 2), furthest)
        end = max(range(furthest, halfway - 1, -1), key=quality.__getitem__)
        passages.append("".join(words[start:end]).strip())
        earliest = max(bisect_left(tokens, tokens[end] - limit * OVERLAP), start + 1)
        start = max(range(earliest, end), key=quality.__getitem__, default=end)
    return [*passages, "".join(words[start:]).strip()]


def _quality_of_cut_after(word: str) -> int:
    """Best at the end of a paragraph, then of a sentence, a line and a word."""
    line_breaks = word.count("\n")
    if line_breaks > 1:
        return 4
    if SENTENCE_END.search(word):
        return 3
    if line_breaks:
        return 2
    return int(word[-1].isspace())
