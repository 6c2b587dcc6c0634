"""Sentences and clauses, with or without punctuation. Every piece is an exact span of its source."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from runs.extraction.cues import english, korean, objections, talk

LONGEST = 600
_EDGE = " \t\r\n,.;:!?？~…-–—*•"
_CLOSER_REACH = 16

_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|vs))(?<!\b(?:Mrs|Apt|Ave|Inc|[ap]\.m|e\.g|i\.e))(?<!^\d)\.(?=\s)"
    r"|[!?？。](?![!?？])|(?<=[요다죠])[.~…]|\n"
)
_KOREAN_FINAL = korean(r"(?<![필중주수소담개])요, 니다, [습입]니까, 죠")
_KOREAN_CLAUSE_END = re.compile(
    rf"(?:{_KOREAN_FINAL}|{korean('[는은인한던]데, 지만')}|(?<=[가-힣])니까)(?=[ ,ㄱ-ㅣ^])"
)
_FINISHED = re.compile(rf"(?:{_KOREAN_FINAL}|[다네함음임])$")

_SUBJECT = r"(?:i|we|my|our|the|it|there|they|he|she|that's|you|please|always|never|don't|just|now|maybe)"
_ENGLISH_CLAUSE_START = re.compile(
    english(rf"""
    (?:and|so|because|cause|or|u[hm]|okay|oh)(?: (?:u[hm]|also|then|yeah))? (?={_SUBJECT}\b)\w+, but, anyways?, by the way, (?:oh )?and also
    (?:and|so)(?: u[hm])? (?=(?:can|could|would|will|should|do|did|are) (?:you|we)\b|(?:can|could|should|do) i \w|is there|{objections.WH_QUESTION})\w+
    (?<=,\s)(?:{_SUBJECT}|{objections.INVERSION}), (?<=[;:—] )\w+, listen(?= (?:i|we|my) ), maybe, thanks, thank you, hope, sorry
    i(?:'m|'ve|'ll|'d| am| have| need| want| live| work| think| guess| bet| suppose| wonder| just| prefer| don't| can't| was wondering)
    we(?:'re|'ve|'ll), (?:do|did|can|could|would|will|are|have) you, (?:can|could|do|should|will|am|shall) i, is (?:there|it|that), does (?:it|that)
    (?:what|when|where|how)(?:'s| is| are| do| does| will| can), how (?:much|long|many), what time
    """)
)
_LEADS_ON = re.compile(
    english("""
    that, if, when, whenever, because, since, while, until, before, after, unless, as, what, where, which, how, why, time, and, but, so, or
    also, think, guess, bet, suppose, know, says?, said, shows?, maybe, i, much, long, many, no, remember, note
    """)
    + r" $"
)


@dataclass(frozen=True)
class Span:
    source: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def asks(self) -> bool:
        return "?" in (tail := self.text.rstrip()[-3:]) or "？" in tail

    @property
    def is_finished(self) -> bool:
        """Whether a Korean clause ends as a sentence does."""
        return bool(_FINISHED.search(self.text.rstrip(_EDGE)[-4:]))

    def through(self, last: "Span") -> "Span":
        return Span(self.source, self.start, last.end)

    def trimmed(self) -> "Span":
        """Without the greetings, fillers and punctuation at either end."""
        text = self.text
        start = _after_openers(text)
        return Span(self.source, self.start + start, self.start + _before_closers(text, start))


def _after_openers(text: str) -> int:
    start = 0
    while start < len(text):
        if text[start] in _EDGE:
            start += 1
        elif opener := talk.OPENER.match(text, start):
            start = opener.end()
        else:
            break
    return start


def _before_closers(text: str, start: int) -> int:
    end = len(text)
    while True:
        end = start + len(text[start:end].rstrip(_EDGE))
        found = talk.CLOSER.finditer(text, max(start, end - _CLOSER_REACH), end)
        closer = next((match for match in found if match.end() == end), None)
        if not closer:
            return end
        end = closer.start()


def sentences(text: str) -> Iterator[Span]:
    for sentence in _cut(Span(text, 0, len(text)), (end.end() for end in _SENTENCE_END.finditer(text))):
        yield from _cut(sentence, _breaths(sentence.text))


def clauses(sentence: Span) -> list[Span]:
    return list(_cut(sentence, sorted(_boundaries(sentence.text))))


def _boundaries(text: str) -> set[int]:
    starts = (match.start() for match in _ENGLISH_CLAUSE_START.finditer(text))
    free = {start for start in starts if not _LEADS_ON.search(text, max(0, start - 12), start)}
    return free | {match.end() for match in _KOREAN_CLAUSE_END.finditer(text)}


def _breaths(text: str) -> Iterator[int]:
    """Places to cut a sentence that never ends: between clauses if possible, or else between words."""
    start = 0
    while len(text) - start > LONGEST:
        window = text[start : start + LONGEST]
        late = [
            cut
            for cut in (*sorted(_boundaries(window), reverse=True), window.rfind(" "))
            if cut > LONGEST // 3
        ]
        start += late[0] if late else LONGEST
        yield start


def _cut(span: Span, offsets: Iterable[int]) -> Iterator[Span]:
    for start, end in pairwise((0, *offsets, span.end - span.start)):
        piece = Span(span.source, span.start + start, span.start + end)
        if piece.text.strip():
            yield piece
