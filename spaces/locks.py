"""Whoever changes a scoped row holds its scope's lock. Locks are taken in id order, so none deadlock.

Erasure follows references in every direction and can keep no such order, so it runs alone.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from spaces import prepared
from spaces.models import Scope, Space
from spaces.scopes import digest
from spaces.values import Labels

# Locks nothing unless all exist, because creating one may wait for a writer who is waiting for these.
LOCK = f"""
    WITH wanted AS (SELECT id FROM spaces_scope WHERE space_id = %(space)s AND digest = ANY(%(digests)s::uuid[]))
    SELECT {prepared.columns(Scope)} FROM spaces_scope
    WHERE id = ANY(ARRAY(TABLE wanted)) AND (SELECT count(*) FROM wanted) = cardinality(%(digests)s::uuid[])
    ORDER BY id FOR NO KEY UPDATE
"""


@contextmanager
def changing() -> Iterator[None]:
    """A transaction during which nothing is erased. Enter it before taking any other lock."""
    with transaction.atomic():
        prepared.rows("SELECT pg_advisory_xact_lock_shared(hashtext('memory-admin'), hashtext('erase'))", [])
        yield


@contextmanager
def erasing() -> Iterator[None]:
    """A transaction that waits for the changes under way, and holds new ones back. Recalls go on."""
    with transaction.atomic():
        prepared.rows("SELECT pg_advisory_xact_lock(hashtext('memory-admin'), hashtext('erase'))", [])
        yield


def lock(scopes: QuerySet[Scope]) -> list[Scope]:
    # `no_key` leaves foreign keys free, so a read can be logged while its scope is being written.
    return list(scopes.select_for_update(no_key=True, of=["self"]).order_by("id"))


def lock_scopes_of(rows: QuerySet[Any]) -> list[Scope]:
    return lock(Scope.objects.filter(id__in=rows.order_by().values("scope_id")))


def create_scopes(space: Space, wanted: Iterable[Labels]) -> None:
    new = [Scope(space=space, digest=digest(labels), labels=labels) for labels in sorted(wanted, key=digest)]
    Scope.objects.bulk_create(new, ignore_conflicts=True)


def lock_labels(space: Space, wanted: Iterable[Labels]) -> dict[UUID, Scope]:
    """Lock the scopes with these labels, by digest, creating those that are new."""
    labels = {digest(each): each for each in wanted}
    while len(locked := prepared.rows(LOCK, {"space": space.pk, "digests": list(labels)})) < len(labels):
        create_scopes(space, labels.values())
    return {scope.digest: scope for scope in (prepared.instance(Scope, row) for row in locked)}


def scope_row(space: Space, labels: Labels) -> Scope:
    """The row for these labels, unlocked, for an event to be erased with. Call it inside `changing`."""
    return Scope.objects.get_or_create(space=space, digest=digest(labels), defaults={"labels": labels})[0]
