"""Whoever changes a scoped row holds its scope's lock. Locks are taken in id order, so none deadlock."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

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


def lock(scopes: QuerySet[Scope]) -> list[Scope]:
    # `no_key` leaves foreign keys free, so a read can be logged while its scope is being written.
    return list(scopes.select_for_update(no_key=True, of=["self"]).order_by("id"))


def lock_scopes_of(rows: QuerySet[Any]) -> list[Scope]:
    return lock(Scope.objects.filter(id__in=rows.order_by().values("scope_id")))


def lock_labels(space: Space, wanted: Iterable[Labels]) -> dict[UUID, Scope]:
    """Lock the scopes with these labels, by digest, creating those that are new."""
    labels = {digest(each): each for each in wanted}
    while len(locked := prepared.rows(LOCK, {"space": space.pk, "digests": list(labels)})) < len(labels):
        new = [Scope(space=space, digest=name, labels=labels[name]) for name in sorted(labels)]
        Scope.objects.bulk_create(new, ignore_conflicts=True)
    return {scope.digest: scope for scope in (prepared.instance(Scope, row) for row in locked)}


def scope_row(space: Space, labels: Labels) -> Scope:
    """The row for these labels, unlocked, for an event to be erased with."""
    return Scope.objects.get_or_create(space=space, digest=digest(labels), defaults={"labels": labels})[0]
