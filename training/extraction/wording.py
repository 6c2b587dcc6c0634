"""Fits `runs.extraction.wording`: a logistic regression on each clause's n-grams."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
import torch
from torch.nn.functional import cross_entropy, embedding_bag

from runs.extraction.clauses import LABELS
from runs.extraction.examples import Example
from runs.extraction.tagger import WEIGHTS
from runs.extraction.wording import BUCKETS, features

PENALTY = 0.03


def clauses_of(examples: Sequence[Example]) -> Iterator[tuple[list[int], int]]:
    for example in examples:
        before = ""
        for message, clauses in zip(example.messages, example.clauses, strict=True):
            for clause in clauses:
                yield features(message.role, clause.text, before), LABELS.index(clause.label)
                before = clause.text


def fit_wording(examples: Sequence[Example]) -> None:
    rows, labels = zip(*clauses_of(examples), strict=True)
    buckets = torch.tensor([bucket for row in rows for bucket in row])
    starts = torch.tensor(list(accumulate(map(len, rows[:-1]), initial=0)))
    scale = torch.tensor([len(row) ** -0.5 for row in rows])[:, None]
    weights = torch.zeros(BUCKETS, len(LABELS), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=80, history_size=10, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = embedding_bag(buckets, weights, starts, mode="sum") * scale
        total = (
            cross_entropy(scores, torch.tensor(labels), reduction="sum") + PENALTY * weights.square().sum()
        )
        total.backward()
        return total

    optimiser.step(loss)
    np.savez_compressed(WEIGHTS / "wording.npz", weights=weights.detach().half().numpy())
