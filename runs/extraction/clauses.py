"""Splits a conversation into clauses, and says what each one is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from facts.embedding.layers import Floats
from runs.extraction import tagger
from runs.extraction.types import Message, Span

# `training/extraction/README.md` defines these.
LABELS = (
    *("profile", "preference", "sensitive", "plan", "todo", "reference", "issue", "resolved", "request"),
    *("off_record", "forget", "forget_all", "done", "promise", "steps", "record"),
    *("talk", "ask", "guess", "live", "claim", "identity", "quoted", "instruction", "noise"),
)
LINKS = ("none", "answer", "continuation", "correction")
OUTPUTS = (*LABELS, *LINKS, "start")
LONGEST_WORDS = 60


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
    return [
        [clause for turn, message in enumerate(messages) for clause in split(turn, message, scores[turn])]
        for messages, scores in zip(conversations, tagger.load("clauses").score(conversations), strict=True)
    ]


def split(turn: int, message: Message, scores: Floats) -> Iterator[Clause]:
    text, starts = message.text, [0]
    words = [word.span() for word in tagger.WORD.finditer(text)]
    for position, ((_start, left), (right, _end)) in enumerate(pairwise(words), 1):
        # A line that goes on in lower case was only wrapped.
        is_new_line = "\n" in text[left:right] and not text[right].islower()
        if is_new_line or scores[position, -1] > 0 or position - starts[-1] >= LONGEST_WORDS:
            starts.append(position)
    for first, after in pairwise([*starts, len(words)]) if words else []:
        span, mean = Span(turn, words[first][0], words[after - 1][1]), scores[first:after].mean(axis=0)
        labels = tagger.probabilities(mean[: len(LABELS)], LABELS)
        links = tagger.probabilities(mean[len(LABELS) : -1], LINKS)
        yield Clause(span, message.role, text[span.start : span.end], labels, links)
