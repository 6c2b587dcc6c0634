"""The statements of fact in written text."""

import re
from collections.abc import Iterator

from runs.extraction import kinds
from runs.extraction.clauses import Span, sentences
from runs.extraction.cues import cue, talk
from runs.extraction.objections import objection
from runs.extraction.text import bare, content_words, tidy
from runs.extraction.types import Dropped, Memory, Reason

_BULLET = re.compile(r"\s*+(?:[-*•>]|\d{1,2}[.)])?\s*+")
_LIST_BREAK = re.compile(r"[;|]|,(?= )")
_WRAPPED_LINE = re.compile(r"(?<=[a-z,])\n(?=[a-z])")
_HOW_TO = cue(r"^to \w+, ^(?:first|then|next|finally)", r"려면")
_LONGEST_COURTESY = 4


def read(text: str, *, by_clause: bool = False) -> Iterator[Memory | Dropped]:
    """`by_clause` is for a tool's terse text, which has no titles and lists stable values beside live ones."""
    for unwrapped in sentences(_WRAPPED_LINE.sub(" ", text)):
        sentence = Span(text, unwrapped.start, unwrapped.end)
        if by_clause and objection(sentence.text) == Reason.LIVE_VALUE:
            yield from (
                _finding(part, False, titles=False)
                for part in _LIST_BREAK.split(sentence.text)
                if part.strip()
            )
        else:
            yield _finding(sentence.text, sentence.asks, titles=not by_clause)


def _finding(sentence: str, asks: bool, *, titles: bool) -> Memory | Dropped:
    bullet = _BULLET.match(sentence)
    quote = sentence[bullet.end() if bullet else 0 :].strip()
    if reason := objection(quote, asks=asks) or _emptiness(quote, titles):
        return Dropped(sentence.strip(), reason)
    is_procedure = _HOW_TO.search(quote) and talk.STEP.search(quote)
    return Memory(tidy(quote), quote, *(kinds.PROCEDURE if is_procedure else kinds.PLAIN))


def _emptiness(text: str, titles: bool) -> Reason | None:
    size = len(content_words(text))
    if size <= _LONGEST_COURTESY and talk.CHATTER.search(bare(text)):
        return Reason.SMALL_TALK
    is_title = titles and size <= 4 and not re.search(r"[\d:]|[.!다요음함됨임]$", text)
    return Reason.NOTHING_LASTING if size < 2 or is_title or text.startswith("#") else None
