"""A scope's facts as search sees them, without a database."""

from dataclasses import dataclass

import numpy as np

from facts.embedding.embedders import Vectors, built_in
from facts.search.keywords import terms
from facts.search.marks import marks
from facts.search.passages import Numbers, PassageArrays, mark_columns
from facts.search.query import Query
from facts.search.signals import Pool

BETWEEN_RUNS = 10


@dataclass
class Stored:
    texts: list[str]
    passages: PassageArrays

    @classmethod
    def of(cls, texts: list[str], runs: list[str], vectors: Vectors | None = None) -> "Stored":
        rows, words, marked = np.arange(len(texts)), [*map(terms, texts)], [*map(marks, texts)]
        flat_marks = np.array([mark for each in marked for mark in each], dtype=np.int64)
        passages = PassageArrays(
            wordings=rows,
            facts=rows,
            places=rows + BETWEEN_RUNS * np.cumsum(np.array(runs) != np.roll(runs, 1)),
            positions=0 * rows,
            embedded=rows >= 0,
            vectors=built_in().embed(texts) if vectors is None else vectors,
            lengths=np.array([*map(len, words)]),
            marks=mark_columns(len(texts), np.repeat(rows, [*map(len, marked)]), flat_marks),
            terms=np.array([term for each in words for term in each], dtype=np.int32),
        )
        return cls(texts, passages)

    @property
    def places(self) -> Numbers:
        return self.passages.places

    def pool(self, query: Query) -> Pool:
        return Pool.of([(self.passages, self.passages.facts)], query)
