"""Trains the relation finder on generated sentences: `python -m training.relations`."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout
from torch.nn.utils.rnn import pad_sequence

from runs.extraction.relations import network, units
from runs.extraction.relations.network import SPEAKER, Mention, Pair
from runs.extraction.relations.schema import LABELS, NAMED, SYMMETRIC, TAGS
from runs.extraction.relations.units import Units
from training.relations.scoring import score
from training.relations.sentences import ME, Sentence, generate

SENTENCES, EVERYDAY, EPOCHS, BATCH = 13_000, 9_000, 9, 32
WIDTH, NARROW, HIDDEN, PAIR = 384, 112, 96, 128
IGNORED = -100


@dataclass
class Example:
    vectors: Tensor
    features: Tensor
    tags: Tensor
    pairs: list[tuple[Pair, int, list[bool]]]


def example(sentence: Sentence, read: Units, vectors: np.ndarray) -> Example:
    mentions, tags = {ME: SPEAKER}, [0] * len(read)
    for slot, (left, right) in sentence.spans.items():
        inside = [at for at, (start, end) in enumerate(read.spans) if start < right and end > left]
        mentions[slot] = Mention(inside[0], inside[-1] + 1, sentence.slots[slot][0])
        tags[inside[0] : inside[-1] + 1] = [TAGS.index(mentions[slot].type)] + [1] * (len(inside) - 1)
    truth = {}
    for one, name, other in sentence.relations:
        truth[mentions[one], mentions[other]] = name
        truth[mentions[other], mentions[one]] = name if name in SYMMETRIC else f"^{name}"
    named = list(mentions.values())[1:]
    pairs = [
        (pair, LABELS.index(truth.get((pair.first, pair.second), "none")), pair.allowed)
        for pair in network.pairs(named)
    ]
    # A space knows some of the names, perhaps under types of its own, and some names are also ordinary words.
    known = {
        (each.start, each.end): random.choice([each.type, "other"])
        for each in named
        if each.type in NAMED and random.random() < 0.15
    }
    if random.random() < 0.08 and (stretches := list(read.stretches(1, 3))):
        known.setdefault(random.choice(stretches), random.choice([*NAMED, "other"]))
    features = torch.tensor(read.features(sentence.by_customer, known))
    return Example(torch.tensor(vectors).half(), features, torch.tensor(tags), pairs)


def examples(count: int, with_everyday: bool = False) -> Iterator[Example]:
    for _batch in range(count // 50):
        sentences = generate(50, with_everyday)
        read = [Units.of(each.text) for each in sentences]
        yield from map(example, sentences, read, units.vectors(read))


class Network(nn.Module):
    """As `runs.extraction.relations.network` runs it."""

    def __init__(self) -> None:
        super().__init__()
        state = 2 * HIDDEN + NARROW
        self.narrow = nn.Linear(WIDTH, NARROW)
        self.features = nn.Embedding(units.SPELLINGS + units.TRAITS, NARROW)
        self.ahead, self.back = (nn.LSTM(NARROW, HIDDEN, batch_first=True) for _ in range(2))
        self.tags = nn.Linear(state, len(TAGS))
        self.pair = nn.Linear(5 * state, PAIR)
        self.traits = nn.Embedding(network.PAIR_TRAITS, PAIR)
        self.labels = nn.Linear(PAIR, len(LABELS))
        nn.init.normal_(self.features.weight, std=0.02)
        nn.init.normal_(self.traits.weight, std=0.1)

    def loss(self, batch: Sequence[Example]) -> Tensor:
        vectors = pad_sequence([each.vectors for each in batch], batch_first=True).float()
        features = self.features(pad_sequence([each.features for each in batch], batch_first=True))
        # Without its spelling half of the time, a word must be known by its meaning, as a new one will be.
        spelling = features[:, :, 0] * (torch.rand(*vectors.shape[:2], 1) > 0.5)
        rows = dropout(self.narrow(vectors) + spelling + features[:, :, 1:].sum(2), 0.25)
        turned = (
            torch.tensor([[len(each.tags) - 1] for each in batch]) - torch.arange(rows.shape[1])
        ) % rows.shape[1]
        each_row = torch.arange(len(batch))[:, None]
        back = self.back(rows[each_row, turned])[0][each_row, turned]
        states = torch.cat([self.ahead(rows)[0], back, rows], 2)
        tags = pad_sequence([each.tags for each in batch], batch_first=True, padding_value=IGNORED)
        loss = 2 * cross_entropy(self.tags(states).flatten(0, 1), tags.flatten())
        listed = [(at, *pair) for at, each in enumerate(batch) for pair in each.pairs]
        if not listed:
            return loss
        plain = states.detach().numpy()
        largest = [
            [
                at * rows.shape[1] + start + plain[at, start:end].argmax(0)
                for start, end in pair.regions(len(batch[at].tags))
            ]
            for at, pair, _label, _allowed in listed
        ]
        pooled = states.flatten(0, 1).gather(0, torch.tensor(np.array(largest)).flatten(0, 1))
        _, pairs, labels, allowed = zip(*listed, strict=True)
        traits = self.traits(torch.tensor([pair.traits for pair in pairs])).sum(1)
        hidden = (self.pair(pooled.reshape(len(listed), -1)) + traits).relu()
        scores = self.labels(dropout(hidden, 0.1)).masked_fill(~torch.tensor(allowed), -30)
        return loss + cross_entropy(scores, torch.tensor(labels))


def train(model: Network, data: list[Example], epochs: int, rate: float) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.05, fused=True)
    steps = epochs * len(range(0, len(data), BATCH))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    for epoch in range(1, epochs + 1):
        data.sort(key=lambda each: len(each.tags) + 6 * random.random())
        batches, total = [data[at : at + BATCH] for at in range(0, len(data), BATCH)], 0.0
        for batch in random.sample(batches, len(batches)):
            (loss := model.loss(batch)).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            total += loss.item()
        print(f"epoch {epoch}, {time.process_time():.0f} s: loss {total / len(batches):.3f}", flush=True)
    np.savez_compressed(
        network.PATH, **{name: each.half().numpy() for name, each in model.state_dict().items()}
    )


if __name__ == "__main__":
    random.seed(0)
    torch.manual_seed(0)
    train(Network(), [*examples(SENTENCES), *examples(EVERYDAY, True)], EPOCHS, rate=5e-3)
    for name in ("development", "test"):
        print(name, score(name))
