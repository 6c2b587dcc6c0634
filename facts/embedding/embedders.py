"""A space names its embedding model; this finds the thing that runs it."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from facts.embedding import local
from spaces.errors import Unavailable

Vectors = NDArray[np.float32]

# No question here has anything to do with any of the statements.
QUESTIONS = [
    "How are glaciers formed?",
    "rules of chess castling",
    "목성의 위성은 몇 개인가?",
    "조선 시대의 도자기 기법",
]
STATEMENTS = [
    "Asked for a copy of the invoice",
    "The kitchen tap was repaired on Monday",
    "Goes swimming with her brother",
    "주차 등록을 요청함",
    "다음 달에 이사할 예정이라고 함",
    "아침마다 커피를 마심",
]


class Embedder(Protocol):
    def embed(self, texts: Sequence[str]) -> Vectors: ...

    def split(self, text: str) -> list[str]: ...


def embedder(model: str) -> Embedder:
    try:
        return local.load(model)
    except local.ModelUnavailable as error:
        raise Unavailable(str(error)) from error


@cache
def unrelated_cosine(model: str) -> float:
    """What this model gives texts with nothing in common. It is near 0 for some and 0.7 for others."""
    vectors = embedder(model).embed(QUESTIONS + STATEMENTS)
    return float((vectors[: len(QUESTIONS)] @ vectors[len(QUESTIONS) :].T).mean())
