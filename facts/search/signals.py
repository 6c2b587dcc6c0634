"""What speaks for each passage, given a query. `relevance` weighs these.

Meaning and keywords are each measured in their own spread, as z-scores would be. The spreads are
worked out and not observed, so they hold in a scope of two facts and in a shortlist from a million.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from facts.search.passages import Numbers, PassageArrays
from facts.search.query import Query

Scores = NDArray[np.float64]

MEANING_SPREAD = 0.115
SATURATION, LENGTH_EFFECT = 0.9, 0.5  # BM25's k1 and b.
UNSEEN_PASSAGES = 20  # Keeps a term from looking common because its scope is tiny.
RAREST_SHARE = 0.002
# How much a passage borrows from the one this many places away. An answer follows its question.
NEIGHBOURS = {-1: 1.0, 1: 0.8, -2: 0.7, 2: 0.6}
STEPS, SHARES = np.array(list(NEIGHBOURS))[:, None], np.array(list(NEIGHBOURS.values()))[:, None]
# People tell of a day in the days after it.
TOLD_WITHIN, TOLD_AHEAD = timedelta(days=7), timedelta(days=1)


@dataclass
class Pool:
    """One entry a passage."""

    facts: Numbers
    places: Numbers
    cosines: Scores
    subjects: Scores  # Along the direction of the query's `Subject`.
    lengths: Scores
    marks: Numbers  # The columns of `passages.mark_columns`.
    counts: Scores  # How often each passage holds each query term.
    population: int
    holders: Scores  # How many passages of the population hold each query term.

    @classmethod
    def of(cls, chosen: list[tuple[PassageArrays, Numbers]], query: Query) -> "Pool":
        """Of some rows in each of several scopes."""
        columns = [
            [
                column[rows]
                for column in (
                    each.facts,
                    each.places,
                    each.vectors @ query.vector,
                    each.vectors @ query.direction,
                    each.lengths,
                    each.marks,
                    each.counts(query.terms),
                )
            ]
            for each, rows in chosen
        ]
        facts, places, cosines, subjects, lengths, marks, counts = map(
            np.concatenate, zip(*columns, strict=True)
        )
        return cls(
            facts, places, cosines, subjects, lengths, marks, counts, len(facts), (counts > 0).sum(axis=0)
        )


def signals(
    pool: Pool, query: Query, unrelated_cosine: float, observed: dict[int, datetime]
) -> dict[str, Scores]:
    """`observed` holds the facts that were observed around the query's periods."""
    meaning = np.clip((pool.cosines - unrelated_cosine) / (1 - unrelated_cosine), 0, 1)
    bm25, shares = keyword_scores(pool)
    held = pool.counts > 0
    own, coverage = 0.6 * meaning + 0.4 * bm25, held @ shares
    others, exist = neighbours(pool.places)
    asks, timed, speakers = pool.marks.T
    named = next((mark for mark in query.speakers if mark in speakers), None) if speakers.any() else None
    is_turn = speakers != 0
    during, around = date_scores(pool.facts, query.periods, observed)
    return {
        "meaning": meaning,
        "bm25": bm25,
        "coverage": coverage,
        # Part of the gap up to a better neighbour, and the query's words that only the neighbours hold.
        "borrowed": (SHARES * (own[others] - own) * exist).max(axis=0, initial=0),
        "nearby_words": ((held[others[:3]] & exist[:3, :, None]).any(axis=0) & ~held) @ shares,
        "answers": np.maximum(own - np.median(own), 0)[others[0]] * (exist[0] * asks[others[0]]),
        "during": during,
        "around": around,
        "speaker": (speakers == named) * 1.0,
        "asks": asks * 1.0,
        "says_when": timed * float(query.asks_when),
        # In a dialogue, news comes first and comes with its date.
        "opens": is_turn * ~exist[0] * 1.0,
        "dated_turn": is_turn * timed * 1.0,
    }


def keyword_scores(pool: Pool) -> tuple[Scores, Scores]:
    """BM25 on the scale of meaning, and each term's share of the query's weight."""
    share = (pool.holders + 0.5) / (pool.population + UNSEEN_PASSAGES + 1)
    rarity = -np.log(share)
    if not pool.counts.any():
        return np.zeros(len(pool.facts)), np.zeros(len(rarity))
    damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * pool.lengths / pool.lengths.mean())
    bm25 = (pool.counts * (SATURATION + 1) / (pool.counts + damping[:, None])) @ rarity
    share = np.maximum(share, RAREST_SHARE)
    spread = np.sqrt((rarity**2 * share * (1 - share)).sum())
    return MEANING_SPREAD * bm25 / spread, rarity / rarity.sum()


def neighbours(places: Numbers) -> tuple[Numbers, NDArray[np.bool_]]:
    """For each of `NEIGHBOURS` and each passage: the row there, and whether there is one."""
    order, wanted = np.argsort(places), places + STEPS
    others = order[np.minimum(places[order].searchsorted(wanted), len(places) - 1)]
    return others, places[others] == wanted


def date_scores(
    facts: Numbers, periods: list[tuple[datetime, datetime]], observed: dict[int, datetime]
) -> tuple[Scores, Scores]:
    """For being observed within a period, and near it. The longer the period, the less either says."""
    during, around = np.zeros((2, len(facts)))
    if periods and observed:
        seconds = {pk: moment.timestamp() for pk, moment in observed.items()}
        times = np.array([seconds.get(pk, -np.inf) for pk in facts.tolist()])
        for start, end in periods:
            exactness = 1 / (1 + np.log1p((end - start).days) / 4)
            late = (times - end.timestamp()) / TOLD_WITHIN.total_seconds()
            early = (start.timestamp() - times) / TOLD_AHEAD.total_seconds()
            distance = np.maximum(late, early)
            during = np.maximum(during, exactness * (distance <= 0))
            around = np.maximum(around, exactness * (distance > 0) * np.exp(-np.abs(distance)))
    return during, around * (during == 0)
