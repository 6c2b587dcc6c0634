import logging
from io import BufferedWriter
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.db import DatabaseError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from memory_admin.files.backups import archive, tables
from memory_admin.files.backups.archive import Manifest, Table
from memory_admin.server.errors import ServerError
from spaces.journal import note

logger = logging.getLogger(__name__)

# Their rows are signed with the secret, which a backup does not hold. Job rows refill the queue.
LEFT_OUT = ("django_session", "django_q_")
LEFT_OUT_COLUMNS = {("facts_endpointsettings", "encrypted_key"), ("webhooks_webhook", "encrypted_secret")}


def back_up(path: Path) -> None:
    """One snapshot of the database. Reads and writes go on meanwhile."""
    names = [name for name in tables.names() if not name.startswith(LEFT_OUT)]
    if not names:
        raise ServerError("There is nothing to back up here. Check MEMORY_ADMIN_HOME or DATABASE_URL.")
    _log_start()
    with archive.creating(path) as file, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        cursor.execute("SET LOCAL statement_timeout = 0")
        # Migrations and restores ignore snapshots, so they are held off before this one is taken.
        cursor.execute(f"LOCK {tables.quoted(names)} IN ACCESS SHARE MODE")
        manifest = Manifest(
            created_at=timezone.now(),
            migrations=list(MigrationRecorder(connection).applied_migrations()),
            tables=[_save(name, file) for name in names],
        )
        file.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))


def _log_start() -> None:
    """First, so that the backup holds its own entry. A replica or a full disk must not prevent a backup."""
    try:
        note(None, "back_up")
    except DatabaseError:
        logger.warning("The database takes no writes, so this backup is not in the workspace log.")


def _save(name: str, file: ZipFile) -> Table:
    columns = [column for column in tables.columns(name) if (name, column) not in LEFT_OUT_COLUMNS]
    table = Table(name=name, columns=columns, counters=tables.counters(name))
    statement = f"COPY {tables.quoted([name])} ({tables.quoted(table.columns)}) TO STDOUT (FORMAT binary)"
    member: Any = file.open(table.member, "w", force_zip64=True)
    with (
        BufferedWriter(member, archive.CHUNK_BYTES) as output,
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(statement) as rows,
    ):
        output.writelines(rows)
    return table
