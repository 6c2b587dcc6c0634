"""When the same words are the same fact, and what folding them changes."""

from typing import Any
from uuid import UUID

from facts.models import Fact, Kind, Write
from spaces.scopes import digest

DATED_KINDS = {Kind.EVENT, Kind.EPISODIC}


def content_digest(content: str) -> UUID:
    return digest(content.split())


def same_occasion(fact: Fact | Write, write: Fact | Write) -> bool:
    """False if the key, a metadata value that both have, or the day of an event differs."""
    if fact.key and write.key and fact.key != write.key:
        return False
    if any(
        fact.metadata[name] != write.metadata[name] for name in fact.metadata.keys() & write.metadata.keys()
    ):
        return False
    if DATED_KINDS & {fact.kind, write.kind}:
        return fact.observed_at.astimezone(write.observed_at.tzinfo).date() == write.observed_at.date()
    return True


def folded(fact: Fact, write: Fact | Write, times: int = 1) -> dict[str, Any]:
    """The fact's fields once it has been stated again."""
    expiries = (fact.expires_at, write.expires_at)
    return {
        "times_written": fact.times_written + times,
        "written_at": max(fact.written_at, write.created_at),
        "observed_at": max(fact.observed_at, write.observed_at),
        "importance": max(fact.importance, write.importance),
        "expires_at": None if None in expiries else max(filter(None, expiries)),
        "metadata": write.metadata | fact.metadata,
        "key": fact.key or write.key,
    }
