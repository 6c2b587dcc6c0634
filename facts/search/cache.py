"""Keeps the passages of recently searched scopes in this process.

A wording's passages never change, so an entry only grows. Postgres is asked which of them are in use, unless the
scope is as it was at the last recall.
"""

import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from threading import Lock, Thread
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from django.db import Error, connection
from django.utils import timezone

from facts import sql
from facts.search import reranking
from facts.search.passages import Numbers, PassageArrays
from spaces.models import Erasure, Scope

BYTES = 64 * 2**20
WATCH_SECONDS = 5
NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class CacheEntry:
    """A scope's passages, and which of them are wanted."""

    passages: PassageArrays
    rows: Numbers
    table_file: int
    # If these are all the live rows: the scope's state then, and when the first of them expires.
    changed_at: datetime | None = None
    until: datetime = NEVER


class Key(NamedTuple):
    scope: int
    model: str
    dimensions: int


def weight(entry: CacheEntry) -> int:
    return entry.passages.vectors.nbytes + entry.passages.terms.nbytes + 1_000


_held: LRUCache[Key, CacheEntry] = LRUCache(BYTES, getsizeof=weight)
_lock = Lock()


def held(key: Key) -> CacheEntry | None:
    with _lock:
        return _held.get(key)


def hold(key: Key, entry: CacheEntry) -> None:
    if entry.passages.embedded.all() and weight(entry) <= BYTES / 2:
        with _lock:
            _held[key] = entry


def drop_erased() -> None:
    """Looks back a minute, so that it also drops what a recall under way has put back since the erasure."""
    if _held or reranking.holds_any():
        lately = Erasure.objects.filter(created_at__gt=timezone.now() - timedelta(minutes=1))
        erased = {pk for scopes in lately.values_list("scopes", flat=True) for pk in scopes}
        if erased:
            reranking.forget()
        with _lock:
            for key in [key for key in _held if key.scope in erased]:
                del _held[key]


def watch_erasures() -> None:
    """Has this process follow the erasures that other processes make, even while it is idle."""

    def watch() -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            with suppress(Error):
                drop_erased()
            connection.close()

    Thread(target=watch, name="erasures", daemon=True).start()


def pick(model: str, dimensions: int, wanted: Iterable[tuple[int, list[int]]]) -> dict[int, CacheEntry]:
    """For each scope and some of its wordings: their passages. Only what is not held is fetched."""
    wordings = {scope: np.array(ids, dtype=np.int64) for scope, ids in wanted if ids}
    if not wordings:
        return {}
    table_file = sql.passage_file()
    known = {
        scope: entry.passages
        for scope in wordings
        if (entry := held(Key(scope, model, dimensions))) and entry.table_file == table_file
    }
    absent = [scope for scope in wordings if scope not in known]
    new = [pk for scope, passages in known.items() for pk in passages.lacking(wordings[scope])]
    fetched = defaultdict(list)
    for row in sql.passages(absent, new, model) if absent or new else []:
        fetched[row[0]].append(row)
    for scope, rows in fetched.items():
        more = PassageArrays.of(rows, dimensions)
        known[scope] = known[scope] + more if scope in known else more
    found = {
        scope: CacheEntry(passages, np.flatnonzero(np.isin(passages.wordings, wordings[scope])), table_file)
        for scope, passages in known.items()
    }
    for scope in fetched:
        hold(Key(scope, model, dimensions), found[scope])
    return found


def pick_live(model: str, dimensions: int, scopes: list[Scope]) -> list[CacheEntry]:
    """The passages of the scopes' live facts. The scopes' rows must have been read just now."""
    now, found, changed = timezone.now(), {}, {}
    for scope in scopes:
        entry = held(Key(scope.pk, model, dimensions))
        if entry and entry.changed_at == scope.changed_at and now < entry.until:
            found[scope.pk] = entry
        elif scope.size:
            changed[scope.pk] = scope.changed_at
    live = sql.live_wordings(list(changed)) if changed else []
    found |= pick(model, dimensions, ((pk, ids) for pk, ids, _expiry in live))
    for pk, ids, expiry in live:
        # Some are missing if the space has just changed model.
        if (entry := found.get(pk)) and (entry.passages.positions[entry.rows] == 0).sum() == len(ids):
            hold(Key(pk, model, dimensions), replace(entry, changed_at=changed[pk], until=expiry or NEVER))
    return [found[pk] for pk in sorted(found)]
