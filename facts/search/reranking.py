"""Late interaction: each token of the query meets its best match among a fact's tokens.

The vectors come from the second layer of the built-in model, which knows words in context, in every language. Its last
layer has already blurred them into the sentence.
"""

from collections.abc import Sequence
from threading import Lock

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from facts.embedding.embedders import Vectors, built_in
from facts.embedding.encoder import END, START
from facts.embedding.layers import built_in_layers
from facts.search.passages import Numbers
from facts.search.signals import Scores

DEPTH, LAYERS = 20, 2
LONGEST_CHARACTERS, QUERY_TOKENS = 600, 64
COMMON_SURPRISAL, RARE_SURPRISAL = 6.2, 14.0
BYTES = 16 * 2**20

_read: LRUCache[int, NDArray[np.int8]] = LRUCache(BYTES, getsizeof=lambda vectors: vectors.nbytes + 200)
_lock = Lock()


def holds_any() -> bool:
    return bool(_read)


def forget() -> None:
    with _lock:
        _read.clear()


def token_vectors(rows: Sequence[list[int]]) -> list[Vectors]:
    layers = built_in_layers()
    read = layers.run([layers.word_vectors([START, *row, END]) for row in rows], LAYERS, {})
    return [each[1:-1] for each in read]


def fact_vectors(rows: Sequence[list[int]]) -> list[NDArray[np.int8]]:
    """In sixteenths, and kept under a hash of the tokens."""
    keys = [hash(tuple(row)) for row in rows]
    with _lock:
        found = {key: _read[key] for key in keys if key in _read}
    if missing := {key: row for key, row in zip(keys, rows, strict=True) if key not in found}:
        for key, vectors in zip(missing, token_vectors(list(missing.values())), strict=True):
            found[key] = (16 * vectors).round().clip(-127, 127).astype(np.int8)
        with _lock:
            _read.update(found)
    return [found[key] for key in keys]


def late_signals(query: str, texts: Sequence[str], places: Numbers) -> dict[str, Scores]:
    """How well the query's tokens are matched in each text, and in it and its neighbours together.

    A text too long to read gets the median, and so keeps its place.
    """
    model = built_in()
    asked = model.tokenize(query)[:QUERY_TOKENS]
    rows = {
        row: tokens
        for row, text in enumerate(texts)
        if len(text) <= LONGEST_CHARACTERS and (tokens := model.tokenize(text))
    }
    if not asked or len(rows) < 2:
        return {"tokens": np.zeros(len(texts)), "nearby_tokens": np.zeros(len(texts))}
    facts = fact_vectors(list(rows.values()))
    vectors = np.concatenate(facts).astype(np.float32) / 16
    centre, starts = vectors.mean(axis=0), np.cumsum([0, *map(len, facts[:-1])])
    best = np.maximum.reduceat(
        unit(token_vectors([asked])[0] - centre) @ unit(vectors - centre).T, starts, axis=1
    )
    # A token counts for more if it is rare in the language, and if few of these facts match it.
    rarity = np.clip([model.token_surprisal(token) for token in asked], COMMON_SURPRISAL, RARE_SURPRISAL) - 6
    weights = rarity * (1 - best.mean(axis=1)).clip(0.05)
    apart = places[list(rows), None] - places[list(rows)]
    nearby = (best[:, None, :] * ((apart >= -1) & (apart <= 2))).max(axis=2)
    signals = {}
    for name, matches in (("tokens", best), ("nearby_tokens", nearby)):
        scores = weights @ matches / weights.sum()
        signals[name] = np.full(len(texts), np.median(scores))
        signals[name][list(rows)] = scores
    return signals


def unit(vectors: Vectors) -> Vectors:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
