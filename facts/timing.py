"""Reads from a statement whether it is an issue or a promise, and when it is due or ends. In doubt, it lasts."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from facts import duration
from facts.call_summaries import CallSummary
from facts.dates import last_day, mentions_time, unresolved
from facts.embedding.embedders import Vectors
from facts.meaning.conflicts import identifiers
from facts.meaning.reading import LONGEST_STATEMENT, read
from facts.models import Kind, Matter
from facts.restatement import DATED_KINDS
from spaces.errors import Unavailable
from spaces.queries.workspace import workspace_zone
from spaces.scopes import is_shared
from spaces.values import Labels

SURE_PROBLEM, SURE_PASSING = 0.8, 0.85
CHARACTERS_READ = 2_000


@dataclass(frozen=True)
class Timing:
    matter: str = ""
    due_on: date | None = None
    ends_on: date | None = None

    @classmethod
    def on(cls, stated: Any) -> "Timing":
        """What a fact, a write or an input holds."""
        return cls(stated.matter or "", stated.due_on, stated.ends_on)

    def __bool__(self) -> bool:
        return bool(self.matter or self.ends_on)


def last_day_in(text: str, said_at: datetime) -> date | None:
    """A moment's own offset says where it was said. UTC says nothing, and leaves that to the workspace."""
    if len(text) > CHARACTERS_READ or not mentions_time(text):
        return None
    return last_day(text, said_at if said_at.utcoffset() else said_at.astimezone(workspace_zone()))


def of_summary(content: str, said_at: datetime, matter: str | None) -> Timing:
    """Only extraction can tell an issue from a request, so it passes `matter`. The earliest promise is due first."""
    summary = CallSummary.parse(content)
    if summary.promised:
        days = (last_day_in(each, said_at) for each in summary.promised)
        return Timing(Matter.PROMISE, due_on=min(filter(None, days), default=None))
    if matter and summary.issue:
        return Timing(Matter.ISSUE)
    ends = [last_day_in(each, said_at) for each in summary.todo]
    is_only_plans = ends and all(ends) and summary.items == summary.todo
    return Timing(ends_on=max(filter(None, ends))) if is_only_plans else Timing()


def of_statement(
    content: str, kind: str, labels: Labels, said_at: datetime, vector: Vectors | None = None
) -> Timing:
    """`vector` is the content's under the built-in model, where that is at hand."""
    if kind not in (*DATED_KINDS, Kind.FACT) or len(content) > LONGEST_STATEMENT or "\n" in content:
        return Timing()
    # What is shared is knowledge, such as "The sale starts on Friday", unless it is called an event.
    ends_on = last_day_in(content, said_at) if kind in DATED_KINDS or not is_shared(labels) else None
    may_be_issue = "customer" in labels and (kind in DATED_KINDS or any(map(str.isdigit, content)))
    if not (ends_on or may_be_issue):
        return Timing()
    words = unresolved(content)
    try:
        odds = duration.odds(words, vector if words == content else None)
    except Unavailable:
        return Timing()
    # "Cannot climb stairs" sounds like a problem too, so a plain fact must name an order, a ticket or the like.
    if may_be_issue and odds.problem >= SURE_PROBLEM and (kind in DATED_KINDS or identifiers(read(words))):
        return Timing(Matter.ISSUE)
    return Timing(ends_on=ends_on if odds.passing >= SURE_PASSING else None)
