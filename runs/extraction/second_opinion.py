"""Overrules the tagger where its label decides how long something is briefed, and `facts.duration` is sure."""

from collections.abc import Sequence
from datetime import date, datetime

from facts import duration
from facts.dates import last_day, mentions_time
from runs.extraction.passages import Passage
from runs.extraction.types import Dropped, Reason

SURE, GOOD_NEWS, DOUBTFUL = 0.85, 0.7, 0.6
OF_A_PROBLEM = ("issue", "reference", "request")


def relabelled(found: Sequence[tuple[str, Passage]]) -> list[tuple[str, Passage]]:
    is_brief = sum(label in OF_A_PROBLEM for label, _passage in found) == 1
    return [(label_of(passage, label, is_brief), passage) for label, passage in found]


def label_of(passage: Passage, label: str, is_brief: bool) -> str:
    if passage.question:
        return label
    # In a call that says little else, the tagger takes good news for an issue, and an issue for its number.
    if label in OF_A_PROBLEM and is_brief:
        odds = duration.odds(passage.words)
        return "resolved" if odds.fixed >= GOOD_NEWS else "issue" if odds.problem >= SURE else label
    # A profile never ends and a follow-up always does, whereas a plan may do either.
    if label in ("profile", "todo") and mentions_time(passage.words):
        odds = duration.odds(passage.words)
        return "plan" if (odds.passing if label == "profile" else odds.lasting) >= SURE else label
    return label


def is_missed_plan(passage: Passage, dropped: Dropped, said_at: datetime) -> bool:
    """A bare "I'm out of town tomorrow" can pass for something true only now, or for a sentence to translate."""
    is_doubtful = dropped.reason in (Reason.LIVE_VALUE, Reason.QUOTED) and dropped.confidence < DOUBTFUL
    if not (is_doubtful and passage.clauses[0].role == "customer"):
        return False
    is_ahead = (last_day(passage.words, said_at) or date.min) > said_at.date()
    return is_ahead and duration.odds(passage.words).passing >= SURE
