"""Trains the built-in extractor on `train/`: `python -m training.extraction [--resume FILE ...]`."""

import argparse
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from facts.patterns import is_korean
from runs.extraction.clauses import LABELS, LINKS, OUTPUTS
from runs.extraction.examples import Example, Labelled, read_examples
from runs.extraction.passages import LASTING
from runs.extraction.tagger import WEIGHTS, WORD, Stream
from runs.extraction.types import Message
from training.extraction.wording import fit_wording
from training.network import LEARNING_RATE, Network, fit, means, seed

EPOCHS = 5
WATCHED_SHARE = 30  # One conversation in this many is left out, to watch progress on.
PUNCTUATION = re.compile(r"[.,!?;:~…\"]+$")
# How often a conversation is written as speech, cut in two, or run on into another.
SPOKEN, CUT, JOINED = 0.3, 0.3, 0.3
RUN_ONS = 1_200  # In each epoch.
STRESSED = 4  # When resuming, how many times over the new examples are seen.
RESUMED_RATE = 3e-4
NEED_CONTEXT = ("quoted", "identity", "reference")


@dataclass
class Truth:
    clauses: list[int]  # For each word.
    labels: list[int]  # For each clause.
    links: list[int]


def prepared(example: Example, as_speech: bool = False) -> tuple[Stream, Truth]:
    turns, truth = [], Truth([], [], [])
    for message, clauses in zip(example.messages, example.clauses, strict=True):
        words: list[str] = []
        for clause in clauses:
            its = WORD.findall(clause.text)
            if as_speech and message.role in ("agent", "customer"):
                its = [word if "[" in word else PUNCTUATION.sub("", word.lower()) or word for word in its]
            words += its
            truth.clauses += [len(truth.labels)] * len(its)
            truth.labels.append(LABELS.index(clause.label))
            truth.links.append(LINKS.index(clause.link))
        turns.append((message.role, words))
    return Stream.of(turns), truth


def varied(examples: list[Example]) -> Iterator[Example]:
    """So that a label does not depend on where in a conversation its clause stands."""
    held = None
    for example in random.sample(examples, len(examples)):
        messages, clauses = example.messages, example.clauses
        places = [
            at
            for at in range(1, len(messages))
            if clauses[at][0].link == "none"
            and all(each.link != "correction" for turn in clauses[at:] for each in turn)
        ]
        if places and random.random() < CUT:
            at = random.choice(places)
            yield Example(messages[:at], clauses[:at])
            messages, clauses = messages[at:], clauses[at:]
        if held:
            messages, clauses, held = held.messages + messages, held.clauses + clauses, None
        if random.random() < JOINED:
            held = Example(messages, clauses)
        else:
            yield Example(messages, clauses)


def run_on(examples: list[Example]) -> Iterator[Example]:
    """Unrelated clauses in one turn, as when a caller goes straight from a fact to a question, or in turns in a row."""
    alone = [
        clause
        for example in examples
        for message, clauses in zip(example.messages, example.clauses, strict=True)
        for clause in clauses
        if message.role == "customer" and clause.link == "none" and clause.label not in NEED_CONTEXT
    ]
    lasting = [clause for clause in alone if clause.label in LASTING]
    nods = [
        turn[0]
        for example in examples
        for message, turn in zip(example.messages, example.clauses, strict=True)
        if message.role == "agent" and [each.label for each in turn] == ["talk"] and len(turn[0].text) < 20
    ]

    def beside(first: Labelled, pool: list[Labelled]) -> list[Labelled]:
        return [each for each in random.sample(pool, 12) if is_korean(each.text) == is_korean(first.text)]

    for _ in range(RUN_ONS):
        first = random.choice(lasting)
        clauses = [first, *beside(first, alone)[: random.choice([1, 1, 2])]]
        random.shuffle(clauses)
        yield Example([Message("customer", " ".join(each.text for each in clauses))], [clauses])
    for first in random.sample(lasting, RUN_ONS // 3):
        turns = [
            ("customer", first),
            *(("agent", each) for each in beside(first, nods)[: random.choice([0, 1])]),
            *(("customer", each) for each in beside(first, lasting)[:1]),
        ]
        yield Example([Message(role, each.text) for role, each in turns], [[each] for _role, each in turns])


def heads(scores: list[Tensor], truths: list[Truth]) -> dict[str, tuple[Tensor, Tensor]]:
    """The scores and the right answers, for clauses' labels and links and for each word."""
    words = torch.cat(scores)
    clauses = torch.cat([means(each, truth.clauses) for each, truth in zip(scores, truths, strict=True)])
    starts = [
        at == 0 or each.clauses[at - 1] != clause for each in truths for at, clause in enumerate(each.clauses)
    ]
    label_of_word = [each.labels[clause] for each in truths for clause in each.clauses]
    return {
        "labels": (
            clauses[:, : len(LABELS)],
            torch.tensor([label for each in truths for label in each.labels]),
        ),
        "links": (
            clauses[:, len(LABELS) : -1],
            torch.tensor([link for each in truths for link in each.links]),
        ),
        "words": (words[:, : len(LABELS)], torch.tensor(label_of_word)),
        "starts": (words[:, -1], torch.tensor(starts, dtype=torch.float)),
    }


def loss_of(scores: list[Tensor], truths: list[Truth]) -> Tensor:
    found = heads(scores, truths)
    return (
        cross_entropy(*found["labels"], label_smoothing=0.03)
        + 0.3 * cross_entropy(*found["words"])
        + cross_entropy(*found["links"])
        + 3 * binary_cross_entropy_with_logits(*found["starts"])
    )


def progress(network: Network, examples: list[Example]) -> str:
    streams, truths = zip(*map(prepared, examples), strict=True)
    found = heads(network.word_scores(streams), list(truths))
    labels, links = (found[name][0].argmax(1) == found[name][1] for name in ("labels", "links"))
    starts = (found["starts"][0] > 0) == found["starts"][1]
    shares = (labels, links[found["links"][1] > 0], starts[found["starts"][1] > 0])
    return "labels {:.3f}, links found {:.3f}, clauses found {:.3f}".format(
        *(each.float().mean() for each in shares)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--resume",
        nargs="+",
        type=Path,
        help="new files in train/: go on from the present weights, for one epoch",
    )
    new = parser.parse_args().resume or []
    seed()
    examples = list(read_examples(Path(__file__).with_name("train")))
    watched = examples[::WATCHED_SHARE]
    del examples[::WATCHED_SHARE]
    fit_wording(examples)
    stressed = [each for path in new for each in read_examples(path.parent, path.name)] * STRESSED
    epochs = [
        [prepared(each, random.random() < SPOKEN) for each in varied(examples + stressed)]
        + [prepared(each, random.random() < 0.75) for each in run_on(examples)]
        for _ in range(1 if new else EPOCHS)
    ]
    network = Network(OUTPUTS)
    if new:
        network.load(WEIGHTS / "clauses.npz")
    fit(network, epochs, loss_of, lambda: progress(network, watched), RESUMED_RATE if new else LEARNING_RATE)
    network.save(WEIGHTS / "clauses.npz")


if __name__ == "__main__":
    main()
