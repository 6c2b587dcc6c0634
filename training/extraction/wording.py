"""Fits `runs.extraction.wording`: a logistic regression on each clause's n-grams."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy, embedding_bag

from runs.extraction.clauses import LABELS
from runs.extraction.examples import Example
from runs.extraction.tagger import WEIGHTS
from runs.extraction.wording import BUCKETS, Subject, features

PENALTY = 0.03
NAMED_REQUESTS = Path(__file__).with_name("named_requests.txt")


def clauses_of(examples: Sequence[Example]) -> Iterator[tuple[list[int], int]]:
    for example in examples:
        before = ""
        for message, clauses in zip(example.messages, example.clauses, strict=True):
            for clause in clauses:
                yield features(message.role, clause.text, before), LABELS.index(clause.label)
                before = clause.text


def fit_wording(examples: Sequence[Example]) -> None:
    fit("wording", clauses_of(examples), len(LABELS))
    clauses = (clause for example in examples for turn in example.clauses for clause in turn)
    subjects = {clause.text: Subject.NONE for clause in clauses if clause.label == "off_record"}
    _heading, matters, details = NAMED_REQUESTS.read_text("utf-8").split("\n\n")
    subjects |= dict.fromkeys(matters.splitlines(), Subject.MATTER)
    subjects |= dict.fromkeys(details.splitlines(), Subject.DETAIL)
    fit("naming", ((features("customer", text, ""), each) for text, each in subjects.items()), len(Subject))


def fit(name: str, labelled: Iterable[tuple[list[int], int]], outputs: int) -> None:
    rows, labels = zip(*((row, int(label)) for row, label in labelled), strict=True)
    buckets = torch.tensor([bucket for row in rows for bucket in row])
    starts = torch.tensor(list(accumulate(map(len, rows[:-1]), initial=0)))
    scale = torch.tensor([len(row) ** -0.5 for row in rows])[:, None]
    weights = torch.zeros(BUCKETS, outputs, requires_grad=True)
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
    np.savez_compressed(WEIGHTS / f"{name}.npz", weights=weights.detach().half().numpy())
