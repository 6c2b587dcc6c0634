"""Fills large spaces in SQL. Going through the API would spend hours on embedding."""

import os
from typing import Any

import django
from django.db import connection, transaction

from benchmarks.installation import Installation

# Reads the temporary table `new (id, scope_id, content)`. A fact and its write share an id.
FACTS = """
    INSERT INTO facts_fact (id, wording_id, space_id, scope_id, content, summary, kind, importance, metadata, key, run,
        observed_at, created_at, written_at, digest, status, handling, times_written, times_reused, times_useful)
    SELECT id, id, %(space)s, scope_id, content, left(content, 80), 'fact', 0.5, '{}', '', '',
        now(), now(), now(), md5(id::text)::uuid, 'live', %(handling)s, 1, 0, 0 FROM new;
    INSERT INTO facts_write (id, fact_id, scope_id, content, summary, kind, importance, metadata, key, run,
        observed_at, created_at, outcome, quote, undone)
    SELECT id, id, scope_id, content, left(content, 80), 'fact', 0.5, '{}', '', '', now(), now(), 'created', '', false FROM new;
    SELECT setval('facts_fact_id_seq', max(id)), setval('facts_write_id_seq', max(id)) FROM new;
"""
NEXT_ID = "greatest(nextval('facts_fact_id_seq'), nextval('facts_write_id_seq'))"


def attach(installation: Installation) -> None:
    """Point this process's Django at the installation's database."""
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(
        MEMORY_ADMIN_HOME=str(installation.home), DJANGO_SETTINGS_MODULE="memory_admin.settings"
    )
    django.setup()


def one(statement: str, *values: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchone()[0]


def load(script: str, **values: Any) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        # The rows are consistent by construction, and checking each key would triple the time.
        cursor.execute("SET LOCAL session_replication_role = replica")
        cursor.execute(script, values | {"first": one(f"SELECT {NEXT_ID}")})
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")
