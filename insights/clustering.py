"""Finds the dense spots among unit vectors. A vector that is in none stays in none."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from facts.embedding.embedders import Vectors

ROWS_AT_ONCE = 500


@dataclass
class Cluster:
    centre: Vectors
    rows: NDArray[np.intp]  # The nearest to the centre first.


def clusters(vectors: Vectors, min_cosine: float, smallest: int, most: int) -> list[Cluster]:
    """The densest first. Each grows from the vector that has the most neighbours left."""
    blocks = np.split(vectors, range(ROWS_AT_ONCE, len(vectors), ROWS_AT_ONCE))
    near = np.concatenate([block @ vectors.T >= min_cosine for block in blocks])
    neighbours, free = near.sum(axis=1), np.ones(len(vectors), bool)
    found: list[Cluster] = []
    while len(found) < most and (neighbours * free).max(initial=0) >= smallest:
        around = near[(neighbours * free).argmax()] & free
        centre = vectors[around].mean(axis=0)
        centre /= np.linalg.norm(centre)
        cosines = vectors @ centre
        inside = cosines >= min_cosine
        # The fringe of an earlier cluster is not another one.
        if (inside & free).sum() >= max(smallest, (inside & ~free).sum()):
            rows = np.flatnonzero(inside)
            found.append(Cluster(centre, rows[np.argsort(-cosines[rows], kind="stable")]))
        taken = (around | inside) & free
        neighbours -= near[taken].sum(axis=0)
        free &= ~taken
    return found
