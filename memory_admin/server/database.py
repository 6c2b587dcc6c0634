"""The database that the settings name, whether embedded or outside."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import OperationalError, connections

from memory_admin.server import postgres
from memory_admin.server.errors import ServerError


def is_embedded() -> bool:
    return not os.environ.get("DATABASE_URL")


@contextmanager
def available(*, durable: bool = True) -> Iterator[None]:
    if is_embedded():
        with postgres.running(durable=durable):
            yield
    else:
        _check_outside()
        yield


@contextmanager
def migration_lock() -> Iterator[None]:
    """Django lets two processes apply the same migration at once, and one of them then fails."""
    holder = connections.create_connection("default")
    try:
        with holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(hashtext('memory-admin'), hashtext('migrate'))")
        yield
    finally:
        holder.close()


def migrate() -> None:
    with migration_lock():
        call_command("migrate", interactive=False, verbosity=0)


def _check_outside() -> None:
    probe = connections.create_connection("default")
    try:
        with probe.cursor() as cursor:
            cursor.execute("SELECT FROM pg_available_extensions WHERE name = 'vector'")
            if not cursor.rowcount:
                raise ServerError(
                    "The Postgres in DATABASE_URL has no pgvector. Install pgvector 0.8 or later there, "
                    "or unset DATABASE_URL to use the embedded database."
                )
    except OperationalError as error:
        raise ServerError(f"The Postgres in DATABASE_URL cannot be reached: {error}") from error
    finally:
        probe.close()
