"""The database that the settings name, whether embedded or outside."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.core.management import call_command
from django.db import DatabaseError, connections

from memory_admin.server import postgres, requirements
from memory_admin.server.errors import ServerError
from memory_admin.server.findings import Finding

# The lock belongs to a transaction, which a pooler keeps on one session, and which idles while others migrate.
TRY_MIGRATION_LOCK = """
    SELECT pg_try_advisory_xact_lock(hashtext('memory-admin'), hashtext('migrate')),
        set_config('idle_in_transaction_session_timeout', '0', true)
"""
RETRY_SECONDS = 0.1
logger = logging.getLogger(__name__)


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
    with closing(connections.create_connection("default")) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            cursor.execute(TRY_MIGRATION_LOCK)
            # Waiting inside Postgres could take the last of a pooler's sessions from the process that migrates.
            while not cursor.fetchone()[0]:
                holder.rollback()
                time.sleep(RETRY_SECONDS)
                cursor.execute(TRY_MIGRATION_LOCK)
        yield


@contextmanager
def migrating() -> Iterator[None]:
    with migration_lock():
        enforce(requirements.database())
        enforce(requirements.extension())
        yield


def migrate() -> None:
    with migrating():
        call_command("migrate", interactive=False, verbosity=0)


def enforce(finding: Finding) -> None:
    if finding.level == "error":
        raise ServerError(finding.text)
    if finding.level == "warning":
        logger.warning("%s", finding.text)


def _check_outside() -> None:
    with closing(connections.create_connection("default")) as probe:
        try:
            probe.ensure_connection()
        except DatabaseError as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            raise ServerError(
                f"The Postgres in DATABASE_URL cannot be reached or used: {cause}. "
                "Check that it is running, and the URL's host, port, user, password and database."
            ) from error
