"""Turns text into vectors with a converted model."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from facts.embedding import passages
from facts.embedding.catalogue import TOKENIZER_FILE, LocalModel

# XLM-RoBERTa's ids are SentencePiece's plus one, apart from these.
START, END, UNKNOWN = 0, 2, 3

# Larger batches are no faster on a CPU, and take more memory.
BATCH_TOKENS = 256
PASSAGE_TOKENS = 256
# Words counted one by one can come to slightly fewer tokens than the passage that they make.
PASSAGE_MARGIN = 8


class Encoder:
    """Safe to share between threads. Its own threads do not survive a fork, so create it after any."""

    def __init__(self, model: LocalModel, folder: Path, threads: int) -> None:
        self.model = model
        self._tokenizer = SentencePieceProcessor(model_file=str(folder / TOKENIZER_FILE))
        # Bulk work can occupy all of the network's workers but one, which leaves that one for queries.
        # A batch stays on one thread: threads that share a batch stall when the cores are busy.
        self._network = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=threads + 1, intra_threads=1
        )
        self._bulk = ThreadPoolExecutor(threads, thread_name_prefix="embedding")

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a text. What passes the model's limit is ignored: `split` long texts first."""
        rows = [[START, *self._tokenize(text)[: self.model.max_tokens - 2], END] for text in texts]
        batches = list(_batches([len(row) for row in rows]))
        run = self._bulk.map if len(batches) > 1 else map
        results = run(self._forward, ([rows[index] for index in batch] for batch in batches))
        vectors = np.empty((len(rows), self.model.dimensions), dtype=np.float32)
        for batch, result in zip(batches, results, strict=True):
            vectors[batch] = result
        return vectors

    def split(self, text: str) -> list[str]:
        """The text itself if it fits comfortably, or else overlapping passages that cover it."""
        limit = min(PASSAGE_TOKENS, self.model.max_tokens - PASSAGE_MARGIN)
        return passages.split(text, lambda part: len(self._tokenize(part)), limit)

    def _tokenize(self, text: str) -> list[int]:
        # JSON can carry half of a surrogate pair, which SentencePiece refuses in a str.
        pieces = self._tokenizer.encode(text.encode(errors="replace"))
        return [piece + 1 if piece else UNKNOWN for piece in pieces]

    def _forward(self, rows: list[list[int]]) -> NDArray[np.float32]:
        output = self._network.forward_batch(rows)
        states = np.asarray(output.last_hidden_state)
        if self.model.pooling == "cls":
            pooled = states[:, 0]
        else:
            pooled = np.stack(
                [state[: len(row)].mean(axis=0) for state, row in zip(states, rows, strict=True)]
            )
        return pooled / np.linalg.norm(pooled, axis=1, keepdims=True)


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Indices grouped by similar length, since a batch is padded to its longest row."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
