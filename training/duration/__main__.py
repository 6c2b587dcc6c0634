"""Fits `facts.duration`: a logistic regression on the built-in model's vectors and the words."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from facts import duration
from facts.embedding.embedders import built_in
from runs.extraction.examples import read_examples

HERE = Path(__file__).parent
# The extractor's examples add breadth. Its plans are left out, since some pass and some last.
BORROWED = {
    "lasting": ("profile", "preference", "sensitive"),
    "passing": ("todo",),
    "problem": ("issue",),
    "fixed": ("resolved",),
    "other": ("request", "reference", "record"),
}
BORROWED_PER_LABEL = 500
OWN_WEIGHT = 3
WORDS_SCALE = 0.5
# Each example is also learnt with other times in it, or "tomorrow" alone would mean that something passes.
TIMES = (
    (
        "tomorrow",
        "next week",
        "next month",
        "on Monday",
        "on Friday",
        "on Saturday",
        "on Tuesday",
        "in June",
        "on 3 March",
    ),
    ("yesterday", "this morning", "last night", "last week"),
    ("내일", "모레", "다음 주에", "다음 달에", "월요일에", "금요일에", "토요일에", "6월에", "3월 3일에"),
    ("어제", "오늘 아침에", "지난주에"),
)
RETIMED = 4


def own() -> Iterator[tuple[str, str]]:
    label = ""
    for line in (HERE / "examples.txt").read_text().splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and label:
            yield from ((label, text) for text in line.split(" | "))


def retimed(chance: random.Random) -> Iterator[tuple[str, str]]:
    for label, text in own():
        for times in TIMES:
            if found := re.search(rf"\b(?:{'|'.join(times)})\b", text):
                others = chance.sample(times, min(len(times), RETIMED))
                yield from ((label, text.replace(found[0], other)) for other in others)


def borrowed(chance: random.Random) -> Iterator[tuple[str, str]]:
    examples = read_examples(HERE.parent / "extraction" / "train", "*.txt")
    clauses = [clause for each in examples for turn in each.clauses for clause in turn]
    for label, theirs in BORROWED.items():
        texts = [clause.text for clause in clauses if clause.label in theirs and clause.link == "none"]
        yield from ((label, text) for text in chance.sample(texts, min(len(texts), BORROWED_PER_LABEL)))


def main() -> None:
    chance = random.Random(0)
    weights = dict.fromkeys([*borrowed(chance), *retimed(chance)], 1) | dict.fromkeys(own(), OWN_WEIGHT)
    labels, texts = zip(*weights, strict=True)
    vectors = built_in().embed(texts)
    words = np.zeros((len(texts), duration.BUCKETS), np.float32)
    for row, found in zip(words, map(duration.grams, texts), strict=True):
        row[found] = WORDS_SCALE / max(len(found), 1) ** 0.5
    model = LogisticRegression(C=40, max_iter=2000)
    model.fit(np.hstack([vectors, words]), labels, sample_weight=list(weights.values()))
    by_vector, by_words = np.split(model.coef_.T.astype(np.float32), [vectors.shape[1]])
    np.savez_compressed(
        duration.WEIGHTS,
        labels=model.classes_,
        weights=by_vector,
        grams=WORDS_SCALE * by_words,
        bias=model.intercept_,
        problem=vectors[np.array(labels) == "problem"].mean(axis=0),
        fixed=vectors[np.array(labels) == "fixed"].mean(axis=0),
    )


if __name__ == "__main__":
    main()
