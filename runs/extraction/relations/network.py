"""A two-way LSTM over a sentence's units. One head tags mentions, and another labels pairs of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from facts.embedding.layers import Floats
from runs.extraction.relations.schema import LABELS, PLACES, TAGS, TYPES, fits
from runs.extraction.tagger import WEIGHTS

PATH = WEIGHTS / "relations.npz"
REACH = 7  # Mentions further apart than this are not compared.
BEFORE, AFTER = 4, 12  # Units around a pair's second mention. Korean's verb comes after it.
PAIR_TRAITS = 2 * len(TYPES) + REACH + 1
SURE = 0.6  # For a relation and both its mentions together.


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    type: str
    odds: float = 1.0  # Of its least certain part: its type, a unit, or its end.


SPEAKER = Mention(0, 1, "person")


@dataclass(frozen=True)
class Pair:
    first: Mention
    second: Mention
    apart: int  # In mentions. It is 0 if the first is the customer.

    def regions(self, length: int) -> list[tuple[int, int]]:
        """The stretches whose states describe it. None is empty."""
        first, second = self.first, self.second
        return [
            (first.start, min(first.end + 1, length)),
            (second.start, second.end),
            (first.end - 1, second.start + 1),
            (max(second.start - BEFORE, 0), second.start),
            (second.end - 1, min(second.end + AFTER, length)),
        ]

    @property
    def traits(self) -> list[int]:
        count = len(TYPES)
        return [TYPES.index(self.first.type), count + TYPES.index(self.second.type), 2 * count + self.apart]

    @property
    def allowed(self) -> list[bool]:
        return [fits(label, self.first.type, self.second.type) for label in LABELS]


def pairs(mentions: Sequence[Mention]) -> Iterator[Pair]:
    for at, second in enumerate(mentions):
        earlier = [Pair(mentions[other], second, at - other) for other in range(max(at - REACH, 0), at)]
        yield from (pair for pair in [Pair(SPEAKER, second, 0), *earlier] if sum(pair.allowed) > 1)


class Network:
    def __init__(self) -> None:
        with np.load(PATH) as stored:
            self.weights: dict[str, Floats] = {name: stored[name].astype(np.float32) for name in stored}

    def states(self, vectors: Floats, features: NDArray[np.int64]) -> Floats:
        rows = self.linear("narrow", vectors) + self.weights["features.weight"][features].sum(axis=1)
        return np.hstack([self.lstm("ahead", rows), self.lstm("back", rows[::-1])[::-1], rows])

    def mentions(self, states: Floats) -> list[Mention]:
        """A unit that is likelier in a mention than not is in one, though its type may be in doubt."""
        found: list[Mention] = []
        tags = softmax(self.linear("tags", states))
        for at, odds in enumerate(tags[1:], 1):
            if odds[0] > 0.5:
                continue
            if found and found[-1].end == at and odds[1] > odds[2:].sum():
                found[-1] = Mention(found[-1].start, at + 1, found[-1].type)
            else:
                found.append(Mention(at, at + 1, TAGS[2 + int(odds[2:].argmax())]))
        return [replace(each, odds=certainty(each, tags)) for each in found]

    def label(self, states: Floats, pair: Pair) -> str:
        pooled = np.concatenate([states[start:end].max(axis=0) for start, end in pair.regions(len(states))])
        hidden = self.linear("pair", pooled) + self.weights["traits.weight"][pair.traits].sum(axis=0)
        odds = softmax(np.where(pair.allowed, self.linear("labels", np.maximum(hidden, 0)), -np.inf))
        return LABELS[odds.argmax()] if odds.max() * pair.first.odds * pair.second.odds >= SURE else "none"

    def linear(self, name: str, rows: Floats) -> Floats:
        return rows @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def lstm(self, name: str, rows: Floats) -> Floats:
        inward, onward, *biases = (
            self.weights[f"{name}.{part}_l0"] for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        state = cell = np.zeros(onward.shape[1], np.float32)
        states = []
        for given in rows @ inward.T + sum(biases):
            gates = (given + onward @ state).reshape(4, -1)
            admit, keep, _, show = 0.5 + 0.5 * np.tanh(gates / 2)
            cell = keep * cell + admit * np.tanh(gates[2])
            state = show * np.tanh(cell)
            states.append(state)
        return np.array(states)


def certainty(mention: Mention, tags: Floats) -> float:
    """A city that might be some other place is no less a mention."""
    alike = PLACES if mention.type in PLACES else [mention.type]
    typed = tags[mention.start, [TAGS.index(each) for each in alike]].sum()
    inside = tags[:, TAGS.index("inside")]
    return float(min(typed, *inside[mention.start + 1 : mention.end], *(1 - inside[mention.end :][:1]), 1))


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


@cache
def load() -> Network:
    return Network()
