"""Whether a statement lasts or passes, as `training/duration` has learnt it."""

import re
import zlib
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from facts.embedding.embedders import Vectors, built_in

WEIGHTS = Path(__file__).with_name("duration.npz")
BUCKETS = 2**13
WORD, DIGITS = re.compile(r"[\w']+"), re.compile(r"\d+")


class Odds(NamedTuple):
    lasting: float  # "I'm moving to Leeds next week."
    passing: float  # "I will be away tomorrow."
    problem: float  # "My order has not arrived."
    fixed: float  # "The package came yesterday."
    other: float


@cache
def model() -> dict[str, Any]:
    with np.load(WEIGHTS) as stored:
        return dict(stored)


def grams(text: str) -> list[int]:
    """Words and their endings, hashed. A vector says little of tense, or of "until" against "from"."""
    words = WORD.findall(DIGITS.sub("0", text.casefold()))
    found = [*words, *map(" ".join, pairwise(words))]
    found += [word[at : at + 2] for word in words if not word.isascii() for at in range(len(word) - 1)]
    return sorted({zlib.crc32(gram.encode(errors="replace")) % BUCKETS for gram in found})


def odds(text: str, vector: Vectors | None = None) -> Odds:
    """`vector` is the text's under the built-in model, where that is at hand."""
    vector, found = built_in().embed([text])[0] if vector is None else vector, grams(text)
    by_words = model()["grams"][found].sum(axis=0) / max(len(found), 1) ** 0.5
    scores = np.exp(vector @ model()["weights"] + by_words + model()["bias"])
    return Odds(**dict(zip(model()["labels"].tolist(), (scores / scores.sum()).tolist(), strict=True)))


def same_subject(fixes: Vectors, problems: Vectors) -> Vectors:
    """The cosine of each fix with each problem, less what all fixes, and all problems, have in common."""
    one, other = fixes - model()["fixed"], problems - model()["problem"]
    return one @ other.T / np.outer(np.linalg.norm(one, axis=1), np.linalg.norm(other, axis=1))
