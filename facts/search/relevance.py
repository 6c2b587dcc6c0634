"""How well each fact answers a query, as a weighted sum of signals, and whether it does at all."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from facts.search.passages import Numbers
from facts.search.query import Query
from facts.search.signals import Pool, Scores
from facts.search.tuning import Tuning

Near = dict[int, float]  # How close each fact is, in a graph, to an entity that the query names.

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # Written by `training.ranking`.
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())
# Each part of a score: its signals, and the setting that scales it, with that setting's default.
PARTS = {
    "meaning": (("meaning",), "meaning_weight", 0.6),
    "keywords": (("bm25", "coverage"), "keywords_weight", 0.4),
    "context": (("borrowed", "nearby_words", "answers"), "context_weight", 0.5),
    "date": (("during", "around"), "keywords_weight", 0.4),
    "speaker": (("speaker",), "keywords_weight", 0.4),
    "form": (("asks", "says_when", "opens", "dated_turn"), "keywords_weight", 0.4),
}
ALWAYS_SHOWN = ("meaning", "keywords", "context")
GRAPH_WEIGHT, SUBJECT_WEIGHT = (
    0.2,
    0.02,
)  # The data that fits the others has no graph, and few indirect matches.
UNRELATED_SUBJECT = -4
# Meaning or coverage this high shows that a fact is related, whatever its subject seems to be.
SURE_MEANING, SURE_COVERAGE, SURE_OF_SMALL_TALK = 0.42, 0.3, 0.6
LONG_TERMS, SURE_OF_LONG = 35, 0.17
LIKELY_MEANING, LIKELY_COVERAGE, LIKELY_SUBJECT = 0.27, 0.12, -1.5


@dataclass
class Relevance:
    """One entry for each fact that is related at all, best first."""

    facts: Numbers
    places: Numbers
    parts: dict[str, Scores]
    total: Scores
    scale: float  # What the parts were multiplied by, to keep the best total within 1.

    def parts_of(self, row: int) -> dict[str, float]:
        return {name: float(part[row]) for name, part in self.parts.items()}


def assess(pool: Pool, query: Query, signals: dict[str, Scores], tuning: Tuning, near: Near) -> Relevance:
    parts = {
        part: getattr(tuning, setting) / default * sum(WEIGHTS[name] * signals[name] for name in names)
        for part, (names, setting, default) in PARTS.items()
    }
    closeness = (
        np.array([near.get(fact, 0) for fact in pool.facts.tolist()]) if near else np.zeros(len(pool.facts))
    )
    if query.subject.direction is not None and tuning.meaning_weight and tuning.keywords_weight:
        parts["subject"] = SUBJECT_WEIGHT * np.clip(
            pool.subjects + query.subject.offset - UNRELATED_SUBJECT, 0, 10
        )
    parts["graph"] = GRAPH_WEIGHT * closeness
    total = np.sum(list(parts.values()), axis=0)
    related = np.flatnonzero(is_related(pool, query, signals, tuning, closeness))
    best_first = related[np.argsort(-total[related], kind="stable")]
    rows = best_first[np.sort(np.unique(pool.facts[best_first], return_index=True)[1])]
    scale = 1 / max(total[rows].max(initial=0), 1)
    shown = {name: scale * part[rows] for name, part in parts.items() if name in ALWAYS_SHOWN or part.any()}
    return Relevance(pool.facts[rows], pool.places[rows], shown, scale * total[rows], scale)


def is_related(
    pool: Pool, query: Query, signals: dict[str, Scores], tuning: Tuning, closeness: Scores
) -> NDArray[np.bool_]:
    """Unless one fact is surely related, none is. Once one is, the others need only be likely."""
    meaning = signals["meaning"] * bool(tuning.meaning_weight)
    words = np.maximum(signals["coverage"], signals["during"]) * bool(tuning.keywords_weight)
    words = np.maximum(words, closeness)
    strength, floor = np.maximum(meaning, words), tuning.min_relevance
    if floor and query.subject.is_small_talk:
        is_quoted = (signals["meaning"] >= SURE_OF_SMALL_TALK) | (signals["coverage"] > 0.99)
        # A short question can pass for small talk, as 알레르기 있나요 does.
        is_asked = (signals["meaning"] >= SURE_MEANING) & (signals["coverage"] >= SURE_COVERAGE)
        is_asked &= pool.subjects + query.subject.offset >= 0
        return (strength >= floor) & (is_quoted | is_asked | (closeness > 0))
    if not floor or query.subject.direction is None:
        return strength >= floor
    subject = pool.subjects + query.subject.offset
    # One line of a long passage moves its vector little, and the network knows only short facts.
    meaning = np.where(
        (pool.lengths >= LONG_TERMS) & (meaning >= SURE_OF_LONG), np.maximum(meaning, SURE_MEANING), meaning
    )
    # An indirect match may have little meaning in common, so its subject also counts towards the floor.
    reaches = (
        np.maximum(strength, (0.1 + 0.04 * (subject - LIKELY_SUBJECT)) * bool(tuning.meaning_weight)) >= floor
    )
    if not (reaches & ((subject >= 0) | (meaning >= SURE_MEANING) | (words >= SURE_COVERAGE))).any():
        return np.zeros_like(reaches)
    return reaches & ((subject >= LIKELY_SUBJECT) | (meaning >= LIKELY_MEANING) | (words >= LIKELY_COVERAGE))
