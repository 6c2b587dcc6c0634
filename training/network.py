"""The network of `runs.extraction.tagger` in PyTorch, to fine-tune it. Only low-rank additions and vectors learn."""

import os
import random
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from facts.embedding.layers import EPSILON, HEADS, built_in_layers
from runs.extraction.tagger import DEPTH, ROLES, Stream

RANK = 32
WIDTH = 384
DROPOUT = 0.1
LEARNING_RATE = 1.5e-3
BATCH_TOKENS = 900
T = TypeVar("T")


class Network(nn.Module):
    def __init__(self, outputs: Sequence[str]) -> None:
        super().__init__()
        self.outputs, self.base = list(outputs), built_in_layers()
        self.frozen: dict[str, Tensor] = {}
        self.learnt = nn.ParameterDict(
            {
                "roles": torch.zeros(len(ROLES), WIDTH),
                "head": torch.randn(WIDTH, len(outputs)) * 0.02,
                "head_bias": torch.zeros(len(outputs)),
            }
        )
        self.copy("layernorm_embedding", "gamma", "beta")
        for block in (
            f"layer_{layer}/{part}" for layer in range(DEPTH) for part in ("self_attention", "ffn")
        ):
            self.copy(f"{block}/layer_norm", "gamma", "beta")
            for name in (f"{block}/linear_0", f"{block}/linear_1"):
                weight = torch.tensor(
                    self.base[f"{name}/weight"] / self.base[f"{name}/weight_scale"][:, None]
                )
                self.frozen[name] = weight
                self.learnt[f"{name}/down"] = torch.randn(weight.shape[1], RANK) * weight.shape[1] ** -0.5
                self.learnt[f"{name}/up"] = torch.zeros(RANK, weight.shape[0])
                self.copy(name, "bias")

    def copy(self, name: str, *parts: str) -> None:
        for part in parts:
            self.learnt[f"{name}/{part}"] = torch.tensor(self.base[f"{name}/{part}"])

    def forward(self, windows: Sequence[Stream]) -> list[Tensor]:
        """Each window's scores, a row for each token."""
        sizes = [len(each.tokens) for each in windows]
        vectors = self.base.word_vectors([token for each in windows for token in each.tokens])
        vectors += np.concatenate([self.base["position_encodings/encodings"][:size] for size in sizes])
        roles = self.learnt["roles"][[role for each in windows for role in each.roles]]
        states = self.drop(self.norm(torch.tensor(vectors) + roles, "layernorm_embedding"))
        for layer in range(DEPTH):
            attention, ffn = f"layer_{layer}/self_attention", f"layer_{layer}/ffn"
            attended = torch.cat(
                [attend(each) for each in self.linear(states, f"{attention}/linear_0").split(sizes)]
            )
            states = self.norm(
                states + self.drop(self.linear(attended, f"{attention}/linear_1")), f"{attention}/layer_norm"
            )
            inner = functional.gelu(self.linear(states, f"{ffn}/linear_0"))
            states = self.norm(states + self.drop(self.linear(inner, f"{ffn}/linear_1")), f"{ffn}/layer_norm")
        return list((states @ self.learnt["head"] + self.learnt["head_bias"]).split(sizes))

    def linear(self, states: Tensor, name: str) -> Tensor:
        base = functional.linear(states, self.frozen[name], self.learnt[f"{name}/bias"])
        return torch.addmm(base, states @ self.learnt[f"{name}/down"], self.learnt[f"{name}/up"])

    def norm(self, states: Tensor, name: str) -> Tensor:
        return functional.layer_norm(
            states, [WIDTH], self.learnt[f"{name}/gamma"], self.learnt[f"{name}/beta"], EPSILON
        )

    def drop(self, states: Tensor) -> Tensor:
        return functional.dropout(states, DROPOUT, self.training)

    def word_scores(self, streams: Sequence[Stream]) -> list[Tensor]:
        """For each stream, a row for each word: the mean of its tokens' scores."""
        windows = [list(stream.windows()) for stream in streams]
        scores, result = iter(self([window for each in windows for window in each])), []
        for each in windows:
            rows = torch.cat([next(scores) for _window in each])
            result.append(means(rows, [word + 1 for window in each for word in window.words])[1:])
        return result

    def load(self, path: Path) -> None:
        with np.load(path) as stored:
            self.learnt.load_state_dict({name: torch.tensor(stored[name]).float() for name in self.learnt})

    def save(self, path: Path) -> None:
        weights = {name: value.detach().half().numpy() for name, value in self.learnt.items()}
        np.savez_compressed(path, outputs=self.outputs, **weights)


def attend(projected: Tensor) -> Tensor:
    queries, keys, values = projected.reshape(1, len(projected), 3, HEADS, -1).permute(2, 0, 3, 1, 4)
    return functional.scaled_dot_product_attention(queries, keys, values)[0].transpose(0, 1).flatten(1)


def means(rows: Tensor, groups: Sequence[int]) -> Tensor:
    index = torch.tensor(groups)
    totals = torch.zeros(max(groups) + 1, rows.shape[1]).index_add(0, index, rows)
    return totals / torch.bincount(index).clamp(min=1)[:, None]


def fit(
    network: Network,
    epochs: Sequence[list[tuple[Stream, T]]],
    loss_of: Callable[[list[Tensor], list[T]], Tensor],
    report: Callable[[], str],
    rate: float = LEARNING_RATE,
) -> None:
    """Each epoch is a list of examples, with what `loss_of` needs to know of each."""
    batches = [list(batched(examples)) for examples in epochs]
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        rate,
        sum(map(len, batches)),
        pct_start=0.08,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    started = time.monotonic()
    for number, epoch in enumerate(batches, 1):
        network.train()
        for batch in epoch:
            loss_of(
                network.word_scores([stream for stream, _ in batch]), [truth for _, truth in batch]
            ).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        with torch.no_grad():
            network.eval()
            print(f"epoch {number}, {time.monotonic() - started:.0f} s: {report()}", flush=True)


def batched(examples: list[tuple[Stream, T]]) -> Iterator[list[tuple[Stream, T]]]:
    batch, size = [], 0
    for example in random.sample(examples, len(examples)):
        batch.append(example)
        if (size := size + len(example[0].tokens)) >= BATCH_TOKENS:
            yield batch
            batch, size = [], 0


def seed() -> None:
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(os.cpu_count() or 1)  # The settings ask for one, which suits a server.
