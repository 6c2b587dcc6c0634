"""The queries that found nothing. They are read from the log each time, so erasure takes them with it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models.fields.json import KT

from spaces.access import Grant
from spaces.models.events import EMPTY_RECALL
from spaces.queries.events import log

READ = 2_000
SHOWN = 8


@dataclass
class EmptyQuery:
    query: str
    count: int
    scopes: int
    last_at: datetime
    event: int
    scope: dict[str, str]  # Of the latest.


def commonest(grant: Grant, since: datetime) -> list[EmptyQuery]:
    """Among the latest empty recalls. Letter case, spacing and a closing mark make no difference."""
    events = log(grant).filter(EMPTY_RECALL, created_at__gte=since).order_by("-created_at")
    rows = events.values("id", "created_at", "scope_id", query=KT("detail__query"))[:READ]
    alike = defaultdict(list)
    for row in rows:
        if key := " ".join(row["query"].casefold().split()).rstrip("?.! "):
            alike[key].append(row)
    groups = sorted(alike.values(), key=len, reverse=True)[:SHOWN]
    scopes = grant.space.scopes.in_bulk([group[0]["scope_id"] for group in groups])
    return [
        EmptyQuery(
            query=latest["query"],
            count=1 + len(earlier),
            scopes=len({row["scope_id"] for row in (latest, *earlier)}),
            last_at=latest["created_at"],
            event=latest["id"],
            scope=scopes[latest["scope_id"]].labels,
        )
        for latest, *earlier in groups
        if latest["scope_id"] in scopes
    ]
