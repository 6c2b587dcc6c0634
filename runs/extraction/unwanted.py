"""Whether a text resembles one of an agent's `never_remember` examples."""

import re
from collections.abc import Sequence

import numpy as np

from facts.embedding.embedders import built_in
from facts.overlap import coverage

NUMBER = re.compile(r"\d+")
RESEMBLES = 0.82
SHARED_WORDS_BONUS = 0.2


def resemblance(texts: Sequence[str], examples: Sequence[str]) -> list[float]:
    """For each text, to its nearest example. At `RESEMBLES` or more, it is dropped."""
    if not (texts and examples):
        return [0.0] * len(texts)
    vectors = built_in().embed([*examples, *texts])
    cosines = vectors[len(examples) :] @ vectors[: len(examples)].T
    nearest = np.argmax(cosines, axis=1)
    return [
        min(1.0, float(row[best]) + SHARED_WORDS_BONUS * coverage(NUMBER.sub("", examples[best]), text))
        for text, row, best in zip(texts, cosines, nearest, strict=True)
    ]
