"""Whether a fact has anything to do with a query.

A cosine cannot say: "ok thanks" is as near to "Is vegetarian" as "what should I cook?" is. So a small network, trained
by `training.relatedness`, turns the query's vector into a direction in which related facts lie.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from facts.embedding.embedders import Vectors, embed, other_size
from facts.embedding.local import DEFAULT_MODEL

WEIGHTS = Path(__file__).with_name("relatedness.npz")
# For a model that the network was not trained on, a query this near to one of these needs no memory.
SMALL_TALK = [
    "ok, thanks",
    "hello",
    "yes",
    "no",
    "goodbye",
    "one moment",
    "네, 감사합니다",
    "안녕하세요",
    "아니요",
    "잠시만요",
]
SMALL_TALK_COSINE = 0.8


@dataclass(frozen=True)
class Subject:
    """`vector @ direction + offset` is 0 for a fact that is only just worth telling, and more for a closer one."""

    direction: Vectors | None  # None if every fact may be related.
    offset: float
    is_small_talk: bool


@cache
def weights() -> dict[str, Vectors]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


@cache
def small_talk(model: str, dimensions: int) -> Vectors:
    if (vectors := embed(model, SMALL_TALK, as_query=True)).shape[1] != dimensions:
        raise other_size()
    return vectors


def subject_of(vector: Vectors, model: str) -> Subject:
    if model != DEFAULT_MODEL:
        examples = small_talk(model, len(vector))
        usual = float(np.median(examples @ examples.T))
        return Subject(None, 0, float((examples @ vector).max()) > max(SMALL_TALK_COSINE, (1 + usual) / 2))
    net = weights()
    centred = vector - net["query_mean"]
    output = net["output"] @ np.maximum(net["hidden"] @ centred + net["hidden_bias"], 0) + net["output_bias"]
    direction = output[:-2] + net["scale"] * centred
    return Subject(direction, float(output[-2] - direction @ net["fact_mean"]), bool(output[-1] > 0))
