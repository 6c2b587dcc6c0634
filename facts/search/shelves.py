"""Keeps the shelves of recently searched scopes in this process.

A wording's passages never change, so a shelf only grows. Which of them are in use is asked of Postgres,
unless the scope is as it was at the last recall.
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

from facts.search.shelf import COLUMNS, Numbers, Shelf
from spaces import prepared
from spaces.models import Erasure, Scope

BYTES = 64 * 2**20
WATCH_SECONDS = 5
NEVER = datetime.max.replace(tzinfo=UTC)
# A restore puts other rows under the same ids, and gives the table a new file.
TABLE_FILE = "SELECT pg_relation_filenode('facts_passage')"
FETCH = f"""
    SELECT {COLUMNS} FROM facts_passage
    WHERE (scope_id = ANY(%s::bigint[]) OR wording_id = ANY(%s::bigint[])) AND model = %s
"""
LIVE_WORDINGS = """
    SELECT scope_id, array_agg(wording_id), min(expires_at) FROM facts_fact
    WHERE scope_id = ANY(%s::bigint[]) AND status = 'live' AND (expires_at IS NULL OR expires_at > %s)
    GROUP BY scope_id
"""


@dataclass(frozen=True)
class Picked:
    """Some rows of a shelf."""

    shelf: Shelf
    rows: Numbers
    table_file: int
    # If these are all the live rows: the scope's state then, and when the first of them expires.
    changed_at: datetime | None = None
    until: datetime = NEVER


class Key(NamedTuple):
    scope: int
    model: str
    dimensions: int


def weight(picked: Picked) -> int:
    return picked.shelf.vectors.nbytes + picked.shelf.terms.nbytes + 1_000


_held: LRUCache[Key, Picked] = LRUCache(BYTES, getsizeof=weight)
_lock = Lock()


def held(key: Key) -> Picked | None:
    with _lock:
        return _held.get(key)


def hold(key: Key, picked: Picked) -> None:
    if picked.shelf.embedded.all() and weight(picked) <= BYTES / 2:
        with _lock:
            _held[key] = picked


def drop_erased() -> None:
    """Looks back a minute, so that it also drops what a recall under way has put back since the erasure."""
    if _held:
        lately = Erasure.objects.filter(created_at__gt=timezone.now() - timedelta(minutes=1))
        erased = {pk for scopes in lately.values_list("scopes", flat=True) for pk in scopes}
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


def pick(model: str, dimensions: int, wanted: Iterable[tuple[int, list[int]]]) -> dict[int, Picked]:
    """For each scope and some of its wordings: their passages. Only what is not held is fetched."""
    wordings = {scope: np.array(ids, dtype=np.int64) for scope, ids in wanted if ids}
    if not wordings:
        return {}
    ((table_file,),) = prepared.rows(TABLE_FILE, [])
    shelves = {
        scope: picked.shelf
        for scope in wordings
        if (picked := held(Key(scope, model, dimensions))) and picked.table_file == table_file
    }
    absent = [scope for scope in wordings if scope not in shelves]
    new = [pk for scope, shelf in shelves.items() for pk in shelf.lacking(wordings[scope])]
    fetched = defaultdict(list)
    for row in prepared.rows(FETCH, [absent, new, model]) if absent or new else []:
        fetched[row[0]].append(row)
    for scope, rows in fetched.items():
        more = Shelf.of(rows, dimensions)
        shelves[scope] = shelves[scope] + more if scope in shelves else more
    found = {
        scope: Picked(shelf, np.flatnonzero(np.isin(shelf.wordings, wordings[scope])), table_file)
        for scope, shelf in shelves.items()
    }
    for scope in fetched:
        hold(Key(scope, model, dimensions), found[scope])
    return found


def pick_live(model: str, dimensions: int, scopes: list[Scope]) -> list[Picked]:
    """The passages of the scopes' live facts. The scopes' rows must have been read just now."""
    now, found, changed = timezone.now(), {}, {}
    for scope in scopes:
        picked = held(Key(scope.pk, model, dimensions))
        if picked and picked.changed_at == scope.changed_at and now < picked.until:
            found[scope.pk] = picked
        elif scope.size:
            changed[scope.pk] = scope.changed_at
    live = prepared.rows(LIVE_WORDINGS, [list(changed), now]) if changed else []
    found |= pick(model, dimensions, ((pk, ids) for pk, ids, _expiry in live))
    for pk, ids, expiry in live:
        # Some are missing if the space has just changed model.
        if (picked := found.get(pk)) and (picked.shelf.positions[picked.rows] == 0).sum() == len(ids):
            hold(Key(pk, model, dimensions), replace(picked, changed_at=changed[pk], until=expiry or NEVER))
    return [found[pk] for pk in sorted(found)]
