"""Runs a converted model over rows of tokens, in batches and on several cores."""

from collections.abc import Callable, Iterator, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import ctranslate2

# Larger batches are no faster on a CPU, and take more memory.
BATCH_TOKENS = 256

Row = TypeVar("Row", bound=Sized)
Result = TypeVar("Result")


class Network:
    def __init__(self, folder: Path, threads: int) -> None:
        # Bulk work can occupy all of the network's workers but one, which leaves that one for queries.
        # A batch stays on one thread: threads that share a batch stall when the cores are busy.
        self._encoder = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=threads + 1, intra_threads=1
        )
        self._bulk = ThreadPoolExecutor(threads, thread_name_prefix="network")

    def forward(self, tokens: list[list[int]]) -> ctranslate2.EncoderForwardOutput:
        return self._encoder.forward_batch(tokens)

    def in_batches(
        self, work: Callable[[list[Row]], Result], rows: Sequence[Row]
    ) -> Iterator[tuple[list[int], Result]]:
        """The indices of each batch of `rows`, with what `work` makes of that batch."""
        batches = list(_batches([len(row) for row in rows]))
        run = self._bulk.map if len(batches) > 1 else map
        return zip(batches, run(work, ([rows[index] for index in batch] for batch in batches)), strict=True)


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
