"""A cross-encoder reads the query beside each of the best facts. It knows only English."""

from collections.abc import Sequence

import numpy as np

from facts.embedding import local
from facts.embedding.embedders import refusing
from facts.search.relevance import MEANING_SPREAD, Scores

DEPTH = 40
CHARACTERS = 10_000  # Long facts use up the time for several short ones.
READ_PER_FACT = 1_200  # About where the cross-encoder stops reading.
LOGIT_SPREAD = 4.0
LATIN_ENDS = "\u024f"


def is_readable(text: str) -> bool:
    """In Latin letters throughout: one Korean word may be the one that matters."""
    return not any(letter > LATIN_ENDS and letter.isalpha() for letter in text)


def rerank(query: str, texts: Sequence[str], scores: Scores) -> Scores:
    """What to add to each score.

    The readable facts trade their scores among themselves, so every other fact keeps its rank.
    """
    shifts = np.zeros(len(texts))
    texts = [text[:READ_PER_FACT] for text in texts]
    rows = np.flatnonzero([is_readable(text) for text in texts])
    rows = rows[np.cumsum([len(texts[row]) for row in rows.tolist()]) <= CHARACTERS]
    if len(rows) < 2 or not is_readable(query):
        return shifts
    with refusing():
        logits = local.load_reranker().score(query, [texts[row] for row in rows.tolist()])
    blended = scores[rows] / MEANING_SPREAD + logits / LOGIT_SPREAD
    reordered = rows[np.argsort(-blended, kind="stable")]
    shifts[reordered] = np.sort(scores[rows])[::-1] - scores[reordered]
    return shifts
