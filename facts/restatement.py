"""How a statement stands to a fact in its scope, and what folding it in changes."""

import math
from datetime import timedelta
from typing import Any

from facts.meaning import Verdict, compare
from facts.meaning.reading import is_one_sentence
from facts.models import Fact, Handling, Kind, Write
from spaces.queries.workspace import workspace_zone

DATED_KINDS = {Kind.EVENT, Kind.EPISODIC}
LONGEST_DAY = timedelta(hours=26)  # When the clocks go back.
UNSURE = {Verdict.SAME: Verdict.MAYBE_SAME, Verdict.CONFLICT: Verdict.MAYBE_CONFLICT}


def judge(
    older: Fact, newer: Fact, cosine: float | None, threshold: float, among: float = math.inf
) -> Verdict:
    """`cosine` is None for a pair that was found by its content or key and is not near in meaning."""
    if Handling.ITEM in (older.handling, newer.handling):
        return Verdict.SAME if older.digest == newer.digest else Verdict.DISTINCT
    if older.key and newer.key and older.key != newer.key:
        return Verdict.DISTINCT
    # Reading the words is the slow part, so it comes after what rules a pair out.
    if not same_day(older, newer):
        verdict = Verdict.DISTINCT
    elif same_metadata(older, newer):
        verdict = by_wording(older, newer, cosine, threshold, among)
    else:
        # Metadata may name another order, or only another call, so a person should look at a contradiction.
        is_conflict = all(map(is_one_sentence, (older.content, newer.content))) and (
            by_wording(older, newer, cosine, threshold, among) == Verdict.CONFLICT
        )
        verdict = Verdict.MAYBE_CONFLICT if is_conflict else Verdict.DISTINCT
    if older.key and older.key == newer.key and verdict != Verdict.SAME:
        verdict = Verdict.CONFLICT
    return UNSURE.get(verdict, verdict) if Handling.PERSONAL in (older.handling, newer.handling) else verdict


def resembles(excluded: Fact, new: Fact, cosine: float | None) -> bool:
    """Holding a fact for Review costs less than telling an agent what was pruned, so this leans towards yes."""
    if not (same_day(excluded, new) and same_metadata(excluded, new)) or (excluded.key or new.key) != (
        new.key or excluded.key
    ):
        return False
    return by_wording(excluded, new, cosine, threshold=1, among=1) in (Verdict.SAME, Verdict.MAYBE_SAME)


def by_wording(
    older: Fact, newer: Fact, cosine: float | None, threshold: float, among: float = math.inf
) -> Verdict:
    if Handling.SUMMARY in (older.handling, newer.handling):
        return Verdict.DISTINCT
    if older.digest == newer.digest and older.handling != Handling.MERGED:
        return Verdict.SAME
    if cosine is None or {older.handling, newer.handling} & {Handling.LITERAL, Handling.MERGED}:
        return Verdict.DISTINCT
    verdict = compare(older.content, newer.content, cosine, among)
    return Verdict.MAYBE_SAME if verdict == Verdict.SAME and cosine < threshold else verdict


def same_day(older: Fact, newer: Fact) -> bool:
    """True unless they are events of different days.

    The newer one's offset says where it was observed. UTC says nothing, and leaves that to the workspace.
    """
    if not DATED_KINDS & {older.kind, newer.kind}:
        return True
    first, second = older.observed_at, newer.observed_at
    if first == second or abs(second - first) > LONGEST_DAY:  # No zone changes these, so spare the query.
        return first == second
    zone = second.tzinfo if second.utcoffset() else workspace_zone()
    return first.astimezone(zone).date() == second.astimezone(zone).date()


def same_metadata(older: Fact, newer: Fact) -> bool:
    return all(
        older.metadata[name] == newer.metadata[name] for name in older.metadata.keys() & newer.metadata.keys()
    )


def folded(fact: Fact, again: Fact | Write, times: int = 1) -> dict[str, Any]:
    """The fact's fields once it has been stated again."""
    expiries = (fact.expires_at, again.expires_at)
    return {
        "times_written": fact.times_written + times,
        "written_at": max(fact.written_at, again.created_at),
        "observed_at": max(fact.observed_at, again.observed_at),
        "importance": max(fact.importance, again.importance),
        "expires_at": None if None in expiries else max(filter(None, expiries)),
        "metadata": again.metadata | fact.metadata,
        "key": fact.key or again.key,
    } | timing_folded(fact, again)


def timing_folded(fact: Fact, again: Fact | Write) -> dict[str, Any]:
    """The later statement says when it is due or ends. A matter that is raised after its closing is open again."""
    if again.observed_at < fact.observed_at:
        return {}
    matter = again.matter or fact.matter
    is_closed = fact.closed_at and again.observed_at <= fact.closed_at
    return {
        "matter": matter,
        "due_on": again.due_on or fact.due_on,
        "ends_on": None if matter else again.ends_on,
        "closed_at": fact.closed_at if is_closed else None,
    }
