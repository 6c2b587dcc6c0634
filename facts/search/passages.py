"""One scope's passages, ready for NumPy. It holds vectors and hashes, and no text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from facts.embedding.embedders import Vectors, other_size
from facts.search.marks import QUESTION, TIME

VECTOR_HEADER, ARRAY_HEADER = 4, 20  # Of Postgres's binary formats.
Numbers = NDArray[np.int64]


def mark_columns(count: int, owners: Numbers, marks: NDArray[np.integer]) -> Numbers:
    """A row for each passage: 1 if it asks, 1 if it says when, and its speaker's mark or 0."""
    columns = np.zeros((count, 3), dtype=np.int64)
    columns[owners[marks == QUESTION], 0] = columns[owners[marks == TIME], 1] = 1
    columns[owners[marks < TIME], 2] = marks[marks < TIME]
    return columns


@dataclass(frozen=True)
class PassageArrays:
    """One entry a passage."""

    wordings: Numbers
    facts: Numbers
    places: Numbers
    positions: Numbers
    embedded: NDArray[np.bool_]  # False where the endpoint was down; the vector is then zeros.
    vectors: Vectors
    lengths: Numbers
    marks: Numbers
    terms: NDArray[np.int32]  # Each passage's, one after another.

    @classmethod
    def of(cls, rows: Sequence[tuple[Any, ...]], dimensions: int) -> "PassageArrays":
        """From the rows of `facts.sql.passages`."""
        _scopes, wordings, facts, places, positions = (
            np.array([row[:5] for row in rows], dtype=np.int64).reshape(-1, 5).T
        )
        packed = b"".join(row[5][VECTOR_HEADER:] if row[5] else bytes(2 * dimensions) for row in rows)
        if len(packed) != 2 * dimensions * len(rows):
            raise other_size()
        vectors = np.frombuffer(packed, ">f2").astype(np.float32).reshape(-1, dimensions)
        arrays = [row[6][ARRAY_HEADER:] for row in rows]  # Each element is its size, then its value.
        terms = np.frombuffer(b"".join(arrays), ">i4")[1::2].astype(np.int32)
        owners = np.repeat(np.arange(len(rows)), [len(each) // 8 for each in arrays])
        is_mark = terms < 0
        return cls(
            wordings,
            facts,
            places,
            positions,
            np.array([bool(row[5]) for row in rows], dtype=np.bool_),
            vectors,
            np.bincount(owners[~is_mark], minlength=len(rows)),
            mark_columns(len(rows), owners[is_mark], terms[is_mark]),
            terms[~is_mark],
        )

    def __add__(self, other: "PassageArrays") -> "PassageArrays":
        return PassageArrays(
            *(np.concatenate(pair) for pair in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    def lacking(self, wordings: Numbers) -> list[int]:
        return wordings[~np.isin(wordings, self.wordings)].tolist()

    def counts(self, terms: list[int]) -> NDArray[np.float64]:
        """How often each passage holds each of the terms."""
        counts = np.zeros((len(self.facts), len(terms)))
        ends = np.cumsum(self.lengths)
        for column, term in enumerate(terms):
            holders = np.searchsorted(ends, np.flatnonzero(self.terms == term), side="right")
            counts[:, column] = np.bincount(holders, minlength=len(ends))
        return counts
