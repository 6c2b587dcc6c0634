"""A space names its embedding model; this finds the thing that runs it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Protocol

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from facts.embedding import local, remote
from spaces.errors import Invalid, Unavailable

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


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except local.ModelUnavailable as error:
        raise Unavailable(str(error)) from error


@refusing()
def embedder(model: str) -> Embedder:
    if is_remote(model):
        return remote.RemoteEncoder(model.removeprefix(remote.PREFIX))
    return local.load(model)


@refusing()
def built_in() -> local.Encoder:
    return local.load(local.DEFAULT_MODEL)


@refusing()
def embed(model: str, texts: Sequence[str], as_query: bool = False) -> Vectors:
    if is_remote(model):
        return remote.RemoteEncoder(model).embed(texts, as_query)
    return embedder(model).embed(texts)


def is_remote(model: str) -> bool:
    return model.startswith(remote.PREFIX)


def check_model(model: str) -> None:
    """An endpoint is tried at once. A built-in model is downloaded later, by the job."""
    if is_remote(model):
        try:
            embed(model, STATEMENTS[:1])
        except Unavailable as error:
            raise Invalid(f"embedding_model: {error}") from None
    elif model not in local.MODELS:
        choices = ", ".join([*local.MODELS, f"{remote.PREFIX}NAME"])
        raise Invalid(_("embedding_model: choose from %s.") % choices)


@cache
def unrelated_cosine(model: str) -> float:
    """What this model gives texts with nothing in common. It is near 0 for some and 0.7 for others."""
    questions, statements = embed(model, QUESTIONS, as_query=True), embed(model, STATEMENTS)
    if questions.shape[1] != statements.shape[1]:
        raise other_size()
    return float((questions @ statements.T).mean())


def other_size() -> Unavailable:
    return Unavailable(_("The embedding endpoint now gives vectors of another size than those stored."))
