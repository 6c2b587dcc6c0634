"""What Memory Admin needs of a Postgres. A start enforces these, and `doctor` reports them."""

import re

from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from memory_admin.server import poolers
from memory_admin.server.findings import Finding

WITH_HALFVEC = (0, 7)
WITH_ITERATIVE_SCANS = (0, 8)
WITH_SOUND_VACUUM = (0, 8, 4)
UPDATE = "have its owner run `ALTER EXTENSION vector UPDATE` in this database"


def pending_migrations() -> int:
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def database() -> Finding:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('server_version'), current_setting('server_encoding'), quote_ident(current_user),"
            " has_schema_privilege((SELECT oid FROM pg_namespace WHERE nspname = current_schema()), 'CREATE')"
        )
        version, encoding, user, may_create = cursor.fetchone()
    if not may_create:
        return Finding(
            "error" if pending_migrations() else "warning",
            f"The database user may not create tables. Have the database's owner run `GRANT ALL ON SCHEMA public TO {user}` in it.",
        )
    if encoding != "UTF8":
        return Finding(
            "warning",
            f"The database's encoding is {encoding}, so some text cannot be stored. Move to one created with `ENCODING 'UTF8'`, by `backup` and `restore`.",
        )
    return Finding("ok", f"Postgres {version}")


def extension() -> Finding:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT default_version, installed_version, to_regtype('halfvec') IS NOT NULL"
            " FROM pg_available_extensions WHERE name = 'vector'"
        )
        available, installed, is_on_path = cursor.fetchone() or (None, None, False)
    finding = judge_versions(available, installed)
    if finding.level == "error":
        return finding
    if installed and not is_on_path:
        return Finding(
            "error",
            "pgvector is in a schema that the database user does not search. Add that schema with `ALTER ROLE … SET search_path`.",
        )
    if not installed and (cause := _refusal_to_create()):
        return Finding(
            "error",
            f"The database user cannot create pgvector ({cause}). Have a superuser run `CREATE EXTENSION vector` in this database.",
        )
    return finding


def judge_versions(available: str | None, installed: str | None) -> Finding:
    """`available` is the server's library, and `installed` the definitions in this database."""
    if not available:
        return Finding(
            "error",
            "This Postgres has no pgvector. Install pgvector 0.8.4 or later there, or unset DATABASE_URL to use the embedded database.",
        )
    upgrade = "Install 0.8.4 or later on the server" + (f", then {UPDATE}." if installed else ".")
    if _numbers(available) < WITH_ITERATIVE_SCANS:
        return Finding("error", f"pgvector {available} is too old. {upgrade}")
    if installed and _numbers(installed) < WITH_HALFVEC:
        return Finding("error", f"pgvector {installed} is too old. The server has {available}: {UPDATE}.")
    if _numbers(available) < WITH_SOUND_VACUUM:
        return Finding(
            "warning", f"pgvector {available} has faults in vacuuming a large space's index. {upgrade}"
        )
    if installed and _numbers(installed) < WITH_SOUND_VACUUM:
        return Finding(
            "warning", f"This database has pgvector {installed}, and the server {available}: {UPDATE}."
        )
    return Finding("ok", f"pgvector {installed or available}")


def sessions() -> Finding:
    """For a worker only. A web process holds nothing beyond a transaction."""
    with connection.wrap_database_errors:
        if poolers.keeps_sessions(connection.get_connection_params()):
            return Finding("ok", "Sessions last, so a worker can use this connection too")
    return Finding(
        "error",
        "DATABASE_URL leads through a pooler in transaction mode, where a worker's locks on its jobs cannot hold. "
        "`web` can use it. Give `worker` or `serve` Postgres's own address, or a pooler in session mode.",
    )


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))


def _refusal_to_create() -> str:
    """Hosted services each have their own rule for who may, so only trying tells."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE EXTENSION IF NOT EXISTS vector")
            transaction.set_rollback(True)
    except DatabaseError as error:
        return str(error).partition("\n")[0]
    return ""
