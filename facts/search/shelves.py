"""Keeps the passages of recently searched scopes in this process, ready for NumPy.

A wording's passages never change, so nothing here goes stale. Each search asks Postgres which wordings
are in use, and only those that are new are fetched. It holds vectors and hashes, and no text.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from facts.embedding.embedders import Vectors
from spaces import prepared
from spaces.errors import Unavailable

BYTES = 64 * 2**20
VECTOR_HEADER, ARRAY_HEADER = 4, 20  # Of Postgres's binary formats.
FETCH = """
    SELECT scope_id, wording_id, fact_id, place, position, halfvec_send(vector), array_send(terms)
    FROM facts_passage WHERE wording_id = ANY(%s::bigint[]) AND model = %s
"""
Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Shelf:
    """One entry a passage."""

    wordings: Numbers
    facts: Numbers
    places: Numbers
    positions: Numbers
    vectors: Vectors  # Zeros where the endpoint was down.
    lengths: Numbers
    terms: NDArray[np.int32]  # Each passage's, one after another.

    @classmethod
    def of(cls, rows: Sequence[tuple[Any, ...]], dimensions: int) -> "Shelf":
        _scopes, wordings, facts, places, positions = (
            np.array([row[:5] for row in rows], dtype=np.int64).reshape(-1, 5).T
        )
        packed = b"".join(row[5][VECTOR_HEADER:] if row[5] else bytes(2 * dimensions) for row in rows)
        if len(packed) != 2 * dimensions * len(rows):
            raise Unavailable(
                _("The embedding endpoint now gives vectors of another size than those stored.")
            )
        vectors = np.frombuffer(packed, ">f2").astype(np.float32).reshape(-1, dimensions)
        arrays = [row[6][ARRAY_HEADER:] for row in rows]  # Each element is its size, then its value.
        terms = np.frombuffer(b"".join(arrays), ">i4")[1::2].astype(np.int32)
        return cls(
            wordings,
            facts,
            places,
            positions,
            vectors,
            np.array([len(each) // 8 for each in arrays], dtype=np.int64),
            terms,
        )

    def __add__(self, other: "Shelf") -> "Shelf":
        return Shelf(
            *(np.concatenate(pair) for pair in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    def counts(self, terms: list[int]) -> NDArray[np.float64]:
        """How often each passage holds each of the terms."""
        counts = np.zeros((len(self.facts), len(terms)))
        ends = np.cumsum(self.lengths)
        for column, term in enumerate(terms):
            holders = np.searchsorted(ends, np.flatnonzero(self.terms == term), side="right")
            counts[:, column] = np.bincount(holders, minlength=len(ends))
        return counts


_shelves: LRUCache[tuple[int, str, int], Shelf] = LRUCache(
    BYTES, getsizeof=lambda shelf: shelf.vectors.nbytes + shelf.terms.nbytes + 1_000
)
_lock = Lock()


def shelves(
    model: str, dimensions: int, wanted: Iterable[tuple[int, list[int]]]
) -> dict[int, tuple[Shelf, Numbers]]:
    """For each scope and its wordings: a shelf that has them, and their rows on it."""
    wordings = {scope: np.array(ids, dtype=np.int64) for scope, ids in wanted}
    with _lock:
        held = {scope: _shelves.get((scope, model, dimensions)) for scope in wordings}
    missing = [
        ids[~np.isin(ids, shelf.wordings)] if (shelf := held[scope]) else ids
        for scope, ids in wordings.items()
    ]
    fetched = defaultdict(list)
    if ids := [pk for each in missing for pk in each.tolist()]:
        for row in prepared.rows(FETCH, [ids, model]):
            fetched[row[0]].append(row)
    for scope, rows in fetched.items():
        old, new = held[scope], Shelf.of(rows, dimensions)
        held[scope] = shelf = old + new if old else new
        if all(row[5] for row in rows) and _shelves.getsizeof(shelf) <= BYTES / 2:
            with _lock:
                _shelves[scope, model, dimensions] = shelf
    return {
        scope: (shelf, np.flatnonzero(np.isin(shelf.wordings, wordings[scope])))
        for scope, shelf in held.items()
        if shelf
    }
