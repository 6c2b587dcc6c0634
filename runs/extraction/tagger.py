"""Scores each word of a conversation, with the built-in model's lower layers as `training/` fine-tuned them.

It is always the built-in model, whichever one a space uses.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from facts.embedding.embedders import built_in
from facts.embedding.encoder import END, START, UNKNOWN
from facts.embedding.layers import Floats, built_in_layers
from runs.extraction.types import Message

WEIGHTS = Path(__file__).with_name("weights")
DEPTH = 4
ROLES = ("agent", "customer", "tool", "document")
# Korean and Japanese may have no space after a sentence.
WORD = re.compile(r"\S{1,39}?(?:(?<=[가-힣][.!?])(?=\w)|(?<=[。？！])|(?!\S))|\S{1,40}")
APOSTROPHE = re.compile("['’\u200b-\u200f\u2060\ufeff]")
# A long conversation is read in windows, which overlap so that every word has context.
WINDOW, BEFORE, AFTER = 190, 36, 12
WINDOWS_AT_ONCE = 2


@dataclass(frozen=True)
class Stream:
    """A conversation as one run of tokens, each with its speaker's role and the number of its word."""

    tokens: list[int]
    roles: list[int]
    words: list[int]  # -1 at the end of a turn.

    @classmethod
    def of(cls, turns: Sequence[tuple[str, Sequence[str]]]) -> "Stream":
        stream, count, tokenize = cls([], [], []), 0, built_in().tokenize
        for role, words in turns:
            for word in words:
                tokens = tokenize(APOSTROPHE.sub("", unicodedata.normalize("NFKC", word))) or [UNKNOWN]
                stream.add(tokens, role, count)
                count += 1
            if words:
                stream.add([END], role, -1)
        return stream

    def add(self, tokens: list[int], role: str, word: int) -> None:
        self.tokens.extend(tokens)
        self.roles.extend([ROLES.index(role)] * len(tokens))
        self.words.extend([word] * len(tokens))

    def windows(self) -> Iterator["Stream"]:
        """Words that are only context in a window have the number -1 there."""
        done = 0
        while done < len(self.tokens):
            start = max(done - BEFORE, 0)
            end = min(start + WINDOW, len(self.tokens))
            until = end if end == len(self.tokens) else end - AFTER
            words = [self.words[at] if done <= at < until else -1 for at in range(start, end)]
            yield Stream(
                [START, *self.tokens[start:end]], [self.roles[start], *self.roles[start:end]], [-1, *words]
            )
            done = until


class Tagger:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.outputs: list[str] = stored["outputs"].tolist()
            self._weights = {name: stored[name].astype(np.float32) for name in stored if name != "outputs"}

    def score(self, conversations: Sequence[Sequence[Message]]) -> list[list[Floats]]:
        """For each message of each conversation, a row of scores for each of its words, one for each output."""
        words = [[(each.role, WORD.findall(each.text)) for each in messages] for messages in conversations]
        starts = [np.cumsum([0, *(len(each) for _role, each in turns)]) for turns in words]
        totals = [np.zeros((each[-1] + 1, len(self.outputs) + 1), np.float32) for each in starts]
        windows = [
            (total, window)
            for total, turns in zip(totals, words, strict=True)
            for window in Stream.of(turns).windows()
        ]
        for batch in batches(windows):
            for (total, window), scores in zip(
                batch, self._forward([window for _, window in batch]), strict=True
            ):
                np.add.at(total, window.words, np.column_stack([scores, np.ones(len(scores))]))
        return [
            [np.divide(total[start:end, :-1], total[start:end, -1:]) for start, end in pairwise(each)]
            for total, each in zip(totals, starts, strict=True)
        ]

    def _forward(self, windows: Sequence[Stream]) -> list[Floats]:
        layers, weights = built_in_layers(), self._weights
        rows = [layers.word_vectors(each.tokens) + weights["roles"][each.roles] for each in windows]
        return [
            np.dot(states, weights["head"]) + weights["head_bias"]
            for states in layers.run(rows, DEPTH, weights)
        ]


def batches(windows: list[tuple[Floats, Stream]]) -> Iterator[list[tuple[Floats, Stream]]]:
    start = size = 0
    for position, (_total, window) in enumerate(windows):
        if (size := size + len(window.tokens)) > WINDOWS_AT_ONCE * WINDOW:
            yield windows[start:position]
            start, size = position, len(window.tokens)
    if windows:
        yield windows[start:]


@cache
def load(name: str) -> Tagger:
    return Tagger(WEIGHTS / f"{name}.npz")


def probabilities(scores: Floats, names: Sequence[str]) -> dict[str, float]:
    odds = np.exp(scores - scores.max())
    return dict(zip(names, (odds / odds.sum()).tolist(), strict=True))
