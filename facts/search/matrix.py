"""Vectors in bulk, for comparing many facts with many."""

import numpy as np
from django.db.models import BinaryField, Func, QuerySet
from numpy.typing import NDArray

from facts.embedding.embedders import Vectors
from facts.models import Passage

HEADER = 4  # `halfvec_send` starts with the dimension and two unused bytes.


def load_vectors(passages: QuerySet[Passage]) -> tuple[NDArray[np.int64], NDArray[np.int64], Vectors]:
    """The scope, fact and vector of the first passage of each wording, by scope."""
    packed = Func("vector", function="halfvec_send", output_field=BinaryField())
    firsts = passages.filter(position=0).exclude(vector=None)
    rows = sorted(firsts.values_list("scope_id", "fact_id", packed))
    vectors = np.frombuffer(b"".join(row[2][HEADER:] for row in rows), ">f2").astype(np.float32)
    scopes, facts = (np.array([row[column] for row in rows], dtype=np.int64) for column in (0, 1))
    return scopes, facts, vectors.reshape(len(rows), -1 if rows else 0)


def closest(cosines: Vectors, count: int, floor: float) -> list[int]:
    """The positions of the highest cosines that reach the floor, highest first."""
    near = np.flatnonzero(cosines >= floor)
    return near[np.argsort(-cosines[near], kind="stable")[:count]].tolist()
