"""Whoever changes a scoped row holds its scope's lock. Locks are taken in id order, so none deadlock.

Erasure follows references in every direction and can keep no such order. It locks only what it destroys, and
gives way and starts again whenever it has to wait.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from psycopg.errors import DeadlockDetected, ForeignKeyViolation, LockNotAvailable

from spaces import sql
from spaces.errors import Unavailable
from spaces.models import Scope, Space
from spaces.scopes import digest
from spaces.values import Labels

# Well under the second after which Postgres breaks a deadlock, perhaps at a live call's expense.
ERASURE_WAITS = "400ms"
ERASURE_ATTEMPTS = 150
P = ParamSpec("P")
T = TypeVar("T")


class Overtaken(Unavailable):
    """A transaction met an erasure, and was rolled back."""


@contextmanager
def changing() -> Iterator[None]:
    """A transaction that is refused, and not a server error, if an erasure took a row from under it."""
    try:
        with transaction.atomic():
            yield
    except DatabaseError as error:
        if not isinstance(error.__cause__, ForeignKeyViolation | LockNotAvailable | DeadlockDetected):
            raise
        raise Overtaken(_("This met an erasure of the same data, and changed nothing. Try again.")) from error


def erasing(erase: Callable[P, T]) -> Callable[P, T]:
    """Runs an erasure in one transaction, again and again until no change is in its way."""

    @wraps(erase)
    def patiently(*arguments: P.args, **options: P.kwargs) -> T:
        for _attempt in range(ERASURE_ATTEMPTS):
            with suppress(Overtaken), changing(), connection.cursor() as cursor:
                cursor.execute("SELECT set_config('lock_timeout', %s, true)", [ERASURE_WAITS])
                return erase(*arguments, **options)
        raise Unavailable(
            _("Long work is changing this data, so nothing was erased. Try again when it ends.")
        )

    return patiently


def keep(rows: QuerySet[Any]) -> list[int]:
    """Stop the rows from being erased until commit. Writers and readers are not held up."""
    with connection.cursor() as cursor:
        statement, values = rows.order_by("pk").values("pk").query.sql_with_params()
        cursor.execute(f"{statement} FOR KEY SHARE", values)
        return [pk for (pk,) in cursor]


def seize(rows: QuerySet[Any]) -> list[int]:
    """For erasure: wait for whoever has locked or kept the rows, and hold everyone else off."""
    return list(rows.select_for_update(of=["self"]).order_by("pk").values_list("pk", flat=True))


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
    while not (locked := all_or_none(space, list(labels))) and labels:
        create_scopes(space, labels.values())
    return {scope.digest: scope for scope in locked}


def all_or_none(space: Space, digests: list[UUID]) -> list[Scope]:
    """Creating a scope that is new, or was just erased, may wait for a writer who wants the others."""
    if len(digests) <= 1:
        return sql.scopes(space, digests, lock=True)
    with transaction.atomic():
        if len(locked := sql.scopes(space, digests, lock=True)) == len(digests):
            return locked
        transaction.set_rollback(True)
    return []


def scope_row(space: Space, labels: Labels) -> Scope:
    """The row for these labels, created if it is new, and kept from erasure until commit."""
    row = space.scopes.filter(digest=digest(labels))
    while not keep(row):
        create_scopes(space, [labels])
    return row.get()
