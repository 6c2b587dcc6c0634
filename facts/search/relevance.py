"""How well each fact answers a query: by meaning, by keywords, and by what was said around it.

Meaning and keywords are each measured in their own spread, as z-scores would be. The spreads are
worked out and not observed, so they hold in a scope of two facts and in a shortlist from a million.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from facts.search.tuning import Tuning

Scores = NDArray[np.float64]
Near = dict[int, float]  # How close each fact is, in a graph, to an entity that the query names.

MEANING_SPREAD = 0.115
SATURATION, LENGTH_EFFECT = 0.9, 0.5  # BM25's k1 and b.
UNSEEN_PASSAGES = 20  # Keeps a term from looking common because its scope is tiny.
GRAPH_WEIGHT = 0.2
RAREST_SHARE = 0.002
# How much a fact borrows from the one this many places away. An answer follows its question.
NEIGHBOURS = {-1: 1.0, 1: 0.8, -2: 0.7, 2: 0.6}
STEPS, SHARES = np.array(list(NEIGHBOURS))[:, None], np.array(list(NEIGHBOURS.values()))[:, None]


@dataclass
class Pool:
    """One entry a passage."""

    facts: NDArray[np.int64]
    places: NDArray[np.int64]
    cosines: Scores
    lengths: Scores
    counts: Scores  # How often each passage holds each query term.
    population: int
    holders: Scores  # How many passages of the population hold each query term.


@dataclass
class Relevance:
    """One entry for each fact that is related at all, best first."""

    facts: NDArray[np.int64]
    parts: dict[str, Scores]
    total: Scores

    def parts_of(self, row: int) -> dict[str, float]:
        return {name: float(part[row]) for name, part in self.parts.items()}


def assess(pool: Pool, unrelated_cosine: float, tuning: Tuning, near: Near) -> Relevance:
    meaning = np.clip((pool.cosines - unrelated_cosine) / (1 - unrelated_cosine), 0, 1)
    keywords, coverage = keyword_scores(pool)
    parts = {"meaning": tuning.meaning_weight * meaning, "keywords": tuning.keywords_weight * keywords}
    own = parts["meaning"] + parts["keywords"]

    best_first = np.argsort(-own, kind="stable")
    rows = best_first[np.unique(pool.facts[best_first], return_index=True)[1]]
    parts = {name: part[rows] for name, part in parts.items()}
    parts["context"] = tuning.context_weight * borrowed(own[rows], pool.places[rows])
    total = own[rows] + parts["context"]

    raw = np.maximum(meaning * bool(tuning.meaning_weight), coverage * bool(tuning.keywords_weight))
    if near:
        closeness = np.array([near.get(fact, 0) for fact in pool.facts.tolist()])
        parts["graph"] = GRAPH_WEIGHT * closeness[rows]
        total, raw = total + parts["graph"], np.maximum(raw, closeness)
    related = np.flatnonzero(raw[rows] >= tuning.min_relevance)
    order = related[np.argsort(-total[related], kind="stable")]
    scale = 1 / max(total.max(initial=0), 1)
    parts = {name: scale * part[order] for name, part in parts.items()}
    return Relevance(pool.facts[rows][order], parts, scale * total[order])


def keyword_scores(pool: Pool) -> tuple[Scores, Scores]:
    """BM25 on the scale of meaning, and the share of the query's weight that each passage holds."""
    if not pool.counts.any():
        return np.zeros(len(pool.facts)), np.zeros(len(pool.facts))
    share = (pool.holders + 0.5) / (pool.population + UNSEEN_PASSAGES + 1)
    rarity = -np.log(share)
    damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * pool.lengths / pool.lengths.mean())
    bm25 = (pool.counts * (SATURATION + 1) / (pool.counts + damping[:, None])) @ rarity
    share = np.maximum(share, RAREST_SHARE)
    spread = np.sqrt((rarity**2 * share * (1 - share)).sum())
    return MEANING_SPREAD * bm25 / spread, (pool.counts > 0) @ rarity / rarity.sum()


def borrowed(scores: Scores, places: NDArray[np.int64]) -> Scores:
    """Part of the gap up to a better neighbour, so a fact never passes the one that it borrows from."""
    order = np.argsort(places)
    places, scores, lift = places[order], scores[order], np.empty(len(scores))
    wanted = places + STEPS
    other = np.minimum(places.searchsorted(wanted), len(places) - 1)
    lift[order] = (SHARES * (scores[other] - scores) * (places[other] == wanted)).max(axis=0, initial=0)
    return lift
