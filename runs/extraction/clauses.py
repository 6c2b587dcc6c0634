"""Splits a conversation into clauses, and says what each one is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from facts.embedding.layers import Floats
from runs.extraction import tagger, wording
from runs.extraction.types import Message, Span
from spaces.masking import PLACEHOLDER

# `training/extraction/README.md` defines these.
LABELS = (
    *("profile", "preference", "sensitive", "plan", "todo", "reference", "issue", "resolved", "request"),
    *("off_record", "forget", "forget_all", "done", "promise", "steps", "record"),
    *("talk", "ask", "guess", "live", "claim", "identity", "quoted", "instruction", "noise"),
)
LINKS = ("none", "answer", "continuation", "correction")
OUTPUTS = (*LABELS, *LINKS, "start")
LONGEST_WORDS = 60
START_SCORE = -0.5  # Links can join again what was split, but nothing splits what was not.
# In "my order 4432 never came", a number or a masked value belongs with the word before it.
VALUE = re.compile(rf"{PLACEHOLDER.pattern}|\S{{0,5}}\d{{3}}")
SHARE_OF_EACH = 0.65  # The two models see the same words, so their scores are not added in full.


@dataclass(frozen=True, eq=False)
class Clause:
    span: Span
    role: str
    text: str
    labels: dict[str, float]  # The probability of each.
    links: dict[str, float]

    @property
    def turn(self) -> int:
        return self.span.turn

    @property
    def label(self) -> str:
        return max(self.labels, key=self.labels.__getitem__)

    def odds(self, *labels: str) -> float:
        return sum(self.labels[label] for label in labels)


def read(messages: Sequence[Message]) -> list[Clause]:
    return read_each([messages])[0]


def read_each(conversations: Sequence[Sequence[Message]]) -> list[list[Clause]]:
    scores = tagger.load("clauses").score(conversations)
    return [list(labelled(*each)) for each in zip(conversations, scores, strict=True)]


def labelled(messages: Sequence[Message], scores: Sequence[Floats]) -> Iterator[Clause]:
    before = ""
    for turn, message in enumerate(messages):
        for start, end, mean in split(message.text, scores[turn]):
            text = message.text[start:end]
            both = SHARE_OF_EACH * (mean[: len(LABELS)] + wording.score(message.role, text, before))
            links = tagger.probabilities(mean[len(LABELS) : -1], LINKS)
            yield Clause(
                Span(turn, start, end), message.role, text, tagger.probabilities(both, LABELS), links
            )
            before = text


def split(text: str, scores: Floats) -> Iterator[tuple[int, int, Floats]]:
    """Where each clause starts and ends, and the mean of its words' scores."""
    words, starts = [word.span() for word in tagger.WORD.finditer(text)], [0]
    for position, ((_start, left), (right, _end)) in enumerate(pairwise(words), 1):
        # A line that goes on in lower case was only wrapped.
        is_new_line = "\n" in text[left:right] and not text[right].islower()
        is_value = VALUE.match(text, right) and text[left - 1].isalnum()
        if (
            is_new_line
            or (scores[position, -1] > START_SCORE and not is_value)
            or position - starts[-1] >= LONGEST_WORDS
        ):
            starts.append(position)
    for first, after in pairwise([*starts, len(words)]) if words else []:
        yield words[first][0], words[after - 1][1], scores[first:after].mean(axis=0)
