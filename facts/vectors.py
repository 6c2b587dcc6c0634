"""Vectors that can be compared with those that a space has stored."""

from collections.abc import Sequence

from facts.embedding.embedders import STATEMENTS, Vectors, embed, is_remote, other_size
from facts.search.hnsw import dimensions
from spaces.errors import Unavailable
from spaces.models import Space


def vectors_for(space: Space, model: str, texts: Sequence[str], as_query: bool = False) -> Vectors:
    """An endpoint that answers with another size is asked once more. With nothing stored, two answers must agree."""
    vectors = embed(model, texts, as_query)
    if is_remote(model):
        size = dimensions(space, model) or embed(model, STATEMENTS[:1]).shape[1]
        if vectors.shape[1] != size and (vectors := embed(model, texts, as_query)).shape[1] != size:
            raise other_size()
    return vectors


def vectors_or_refusals(space: Space, model: str, texts: Sequence[str]) -> list[Vectors | None]:
    """None for each text that the endpoint refuses while it takes others. Raises Unavailable if it is down."""
    try:
        return list(vectors_for(space, model, texts))
    except Unavailable:
        vectors_for(space, model, STATEMENTS[:1])
    if len(texts) == 1:
        return [None]
    half = len(texts) // 2
    return vectors_or_refusals(space, model, texts[:half]) + vectors_or_refusals(space, model, texts[half:])
