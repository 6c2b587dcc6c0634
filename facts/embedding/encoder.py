"""Turns text into vectors with a converted model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from facts.embedding import passages
from facts.embedding.catalogue import LocalModel
from facts.embedding.network import Network

# XLM-RoBERTa's ids are SentencePiece's plus one, apart from these.
START, END, UNKNOWN = 0, 2, 3

PASSAGE_TOKENS = 256
# Words counted one by one can come to slightly fewer tokens than the passage that they make.
PASSAGE_MARGIN = 8


class Encoder:
    """Safe to share between threads. Its own threads do not survive a fork, so create it after any."""

    def __init__(self, model: LocalModel, folder: Path, threads: int) -> None:
        self.model, self.folder = model, folder
        self._tokenizer = SentencePieceProcessor(model_file=str(folder / model.tokenizer_file))
        self._network = Network(folder, threads)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a text. What passes the model's limit is ignored: `split` long texts first."""
        rows = [[START, *self.tokenize(text)[: self.model.max_tokens - 2], END] for text in texts]
        vectors = np.empty((len(rows), self.model.dimensions), dtype=np.float32)
        for batch, result in self._network.in_batches(self._forward, rows):
            vectors[batch] = result
        return vectors

    def split(self, text: str) -> list[str]:
        """The text itself if it fits comfortably, or else overlapping passages that cover it."""
        limit = min(PASSAGE_TOKENS, self.model.max_tokens - PASSAGE_MARGIN)
        return passages.split(text, lambda part: len(self.tokenize(part)), limit)

    def tokenize(self, text: str) -> list[int]:
        # JSON can carry half of a surrogate pair, which SentencePiece refuses in a str.
        pieces = self._tokenizer.encode(text.encode(errors="replace"))
        return [piece + 1 if piece else UNKNOWN for piece in pieces]

    def piece(self, token: int) -> str:
        """The letters of a token. One that is unknown counts as one letter."""
        return "?" if token == UNKNOWN else self._tokenizer.id_to_piece(token - 1).removeprefix("▁")

    def surprisal(self, word: str) -> float:
        """How unlikely the word is, by the tokenizer's own counts: about 9 for "want" and 22 for "peanut"."""
        return -sum(self._tokenizer.get_score(piece) for piece in self._tokenizer.encode(word))

    def token_surprisal(self, token: int) -> float:
        return -self._tokenizer.get_score(max(token - 1, 0))

    def _forward(self, rows: list[list[int]]) -> NDArray[np.float32]:
        states = np.asarray(self._network.forward(rows).last_hidden_state)
        if self.model.pooling == "cls":
            pooled = states[:, 0]
        else:
            pooled = np.stack(
                [state[: len(row)].mean(axis=0) for state, row in zip(states, rows, strict=True)]
            )
        return pooled / np.linalg.norm(pooled, axis=1, keepdims=True)
