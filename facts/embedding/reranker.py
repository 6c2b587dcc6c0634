"""Scores how well texts answer a query, with a converted cross-encoder."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from facts.embedding.catalogue import CLASSIFIER_FILE, CrossEncoder
from facts.embedding.network import Network

if TYPE_CHECKING:
    from tokenizers import Encoding


class Reranker:
    """Safe to share between threads. Its own threads do not survive a fork, so create it after any."""

    def __init__(self, model: CrossEncoder, folder: Path, threads: int) -> None:
        from tokenizers import Tokenizer, Truncation  # noqa: PLC0415 (most processes never rerank)

        tokenizer = Tokenizer.from_file(folder / model.tokenizer_file)
        tokenizer.truncation = Truncation(model.max_tokens)
        self._tokenizer = tokenizer.compile()
        classifier = json.loads((folder / CLASSIFIER_FILE).read_bytes())
        self._weight = np.array(classifier["weight"], dtype=np.float32)
        self._bias = classifier["bias"]
        self._network = Network(folder, threads)

    def score(self, query: str, texts: Sequence[str]) -> NDArray[np.float32]:
        """One logit a text, higher for a better answer. A pair past the limit loses the end of its longer half."""
        pairs = [self._tokenize(query, text) for text in texts]
        scores = np.empty(len(pairs), dtype=np.float32)
        for batch, result in self._network.in_batches(self._forward, pairs):
            scores[batch] = result
        return scores

    def _tokenize(self, query: str, text: str) -> "Encoding":
        # JSON can carry half of a surrogate pair, which the tokenizer refuses.
        query, text = (part.encode(errors="replace").decode() for part in (query, text))
        # A "[SEP]" that someone wrote is text like any other.
        return self._tokenizer.encode((query, text), encode_special_tokens=True)

    def _forward(self, pairs: list["Encoding"]) -> NDArray[np.float32]:
        output = self._network.forward([pair.ids for pair in pairs], [pair.type_ids for pair in pairs])
        return np.asarray(output.pooler_output) @ self._weight + self._bias
