"""A second opinion on a clause, from its exact words and endings, which the network sometimes overlooks."""

import re
import zlib
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from facts.embedding.layers import Floats
from runs.extraction.tagger import WEIGHTS

BUCKETS = 2**15
PUNCTUATION = re.compile(r"[^\w\s]")


class Subject(IntEnum):
    """What a request not to keep something names."""

    NONE = 0  # "Don't save that"
    MATTER = 1  # "Don't save the bit about my health"
    DETAIL = 2  # "Don't save my card number"


def features(role: str, text: str, before: str) -> list[int]:
    """`before` is the clause before this one, whoever said it."""
    return sorted({zlib.crc32(gram.encode(errors="replace")) % BUCKETS for gram in grams(role, text, before)})


def grams(role: str, text: str, before: str) -> Iterator[str]:
    words = PUNCTUATION.sub("", text.lower()).split()
    plain = f" {' '.join(words)} "
    yield from (f"word {word}" for word in words)
    yield from (f"pair {one} {other}" for one, other in pairwise(["", *words, ""]))
    for size in (4,) if plain.isascii() else (2, 3):
        yield from (plain[at : at + size] for at in range(len(plain) - size + 1))
    yield from (f"{role} ends {plain[-size:]}" for size in (1, 2, 3, 4, 5))
    yield from (
        f"{role} starts {words[:1]}",
        f"{role} asks {text.endswith('?')}",
        f"{role} has {min(len(words), 4)}",
    )
    if len(words) <= 4:
        yield from (f"after {word[:5]}" for word in PUNCTUATION.sub("", before.lower()).split()[-8:])


@cache
def weights(name: str) -> NDArray[np.float16]:
    with np.load(WEIGHTS / f"{name}.npz") as stored:
        return stored["weights"]


def score(role: str, text: str, before: str, model: str = "wording") -> Floats:
    """One for each label."""
    found = features(role, text, before)
    return weights(model)[found].sum(axis=0, dtype=np.float32) / len(found) ** 0.5


def subject_of(request: str) -> Subject:
    return Subject(int(score("customer", request, "", "naming").argmax()))
