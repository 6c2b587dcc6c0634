import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

from django.core.management import call_command
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from customers.models import Customer
from memory_admin import home
from memory_admin.files.backups import archive, tables
from memory_admin.files.backups.archive import Manifest, Table
from memory_admin.files.backups.replaying import keep_opted_out, replay
from memory_admin.files.backups.requests import heed_again, requests_since
from memory_admin.server import database
from memory_admin.server.errors import ServerError
from memory_admin.server.schedule import schedule_upkeep
from spaces.actions.keys import local_key
from spaces.jobs import claimed_jobs
from spaces.models import Actor, Erasure, Job, OptOut, Space
from spaces.queries.erasures import Erased
from webhooks.actions.publishing import announce_restore

JOB_WAIT_SECONDS = 60


class JobIsRunning(ServerError):
    pass


@dataclass
class Restored:
    created_at: datetime
    is_fresh: bool  # The installation held nothing, so it knew of no erasure.
    repeated: Counter[str]
    spaces_back: list[str]  # Those that had been deleted since the backup.


def restore(path: Path, *, overwrite: bool) -> Restored:
    with archive.verified(path) as (file, manifest):
        if set(manifest.migrations) - MigrationLoader(None).disk_migrations.keys():
            raise ServerError(f"{path} comes from a newer Memory Admin. Upgrade this one first.")
        with database.available(), database.migrating():
            call_command("migrate", interactive=False, verbosity=0)
            try:
                restored = _replace_between_jobs(file, manifest, overwrite)
            except Error as error:
                cause = str(error).partition("\n")[0]
                raise ServerError(f"The restore failed, and nothing was changed: {cause}") from error
            schedule_upkeep()
            if client := home.read_client():  # A running server's key went with the old rows.
                home.write_client(client[0], local_key())
        return restored


def _replace_between_jobs(file: ZipFile, manifest: Manifest, overwrite: bool) -> Restored:
    """A running server starts short jobs by itself."""
    deadline = time.monotonic() + JOB_WAIT_SECONDS
    while True:
        try:
            return _replace_everything(file, manifest, overwrite)
        except JobIsRunning:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)


@transaction.atomic
def _replace_everything(file: ZipFile, manifest: Manifest, overwrite: bool) -> Restored:
    """One transaction, so that nothing erased is ever seen again, even if this is killed."""
    everything = tables.quoted(tables.names())
    _check_target(overwrite)  # A refusal should not make a running server wait for the lock.
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL statement_timeout = 0")
        cursor.execute(f"LOCK {everything}")
        _check_target(overwrite)
        is_fresh, erasures = not _holds_data(), list(Erasure.objects.order_by("id"))
        opted_out = list(OptOut.objects.filter(active=True).values_list("code", flat=True))
        requests = requests_since(manifest.created_at)
        cursor.execute(f"TRUNCATE {everything} RESTART IDENTITY")
        _rewind_schema(manifest)
        with tables.unindexed():
            for table in manifest.tables:
                _load(table, file)
        cursor.execute(f"ANALYZE {tables.quoted(tables.names())}")
    _migrate_forward()
    announce_restore()
    deleted = Erased(each for each in erasures if each.kind == Erasure.Kind.SPACE)
    back = [space.slug for space in Space.objects.all() if any(deleted.of(space.created_at.isoformat()))]
    repeated = replay(erasures) + keep_opted_out(opted_out) + heed_again(requests)
    return Restored(manifest.created_at, is_fresh and not erasures, repeated, back)


def _holds_data() -> bool:
    # A server that has only been started has one actor, which holds its command line's key.
    contents = (Space.objects.all(), Customer.objects.all(), Actor.objects.exclude(keys__is_local=True))
    return any(rows.exists() for rows in contents)


def _check_target(overwrite: bool) -> None:
    if not overwrite and _holds_data():
        raise ServerError(
            "This installation already holds data. Restore into a new MEMORY_ADMIN_HOME or database, "
            "or add --overwrite to replace everything in this one."
        )
    if job := Job.objects.filter(status=Job.Status.RUNNING, pk__in=claimed_jobs()).first():
        raise JobIsRunning(
            f"Job {job.pk} is running, and would write into the restored data. Wait for it, or stop the workers."
        )


def _rewind_schema(manifest: Manifest) -> None:
    """An older backup is loaded into the tables of its day, and then migrated like any installation."""
    executor = MigrationExecutor(connection)
    history = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    later = [step for step, _ in history if (step.app_label, step.name) not in manifest.migrations]
    if later:
        executor.migrate([], plan=[(step, True) for step in reversed(later)])


def _migrate_forward() -> None:
    """In one transaction, the checks that a migration leaves pending would block the next one's ALTER TABLE."""
    executor = MigrationExecutor(connection, lambda *_progress: connection.check_constraints())
    executor.migrate(executor.loader.graph.leaf_nodes())


def _load(table: Table, file: ZipFile) -> None:
    name = tables.quoted([table.name])
    statement = f"COPY {name} ({tables.quoted(table.columns)}) FROM STDIN (FORMAT binary)"
    with connection.cursor() as cursor:
        with connection.wrap_database_errors, cursor.copy(statement) as rows:
            for chunk in archive.chunks(file, table):
                rows.write(chunk)
        for column, last in table.counters.items():
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [name, column, last])
