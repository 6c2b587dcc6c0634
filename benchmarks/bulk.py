"""Fills large spaces in SQL. Going through the API would spend hours on embedding."""

from collections.abc import Iterable, Sequence
from typing import Any

import psycopg
from psycopg.conninfo import make_conninfo
from psycopg.types.json import Jsonb

from benchmarks.installation import Installation

# Reads the temporary table `new (id, scope_id, content)`. A fact and its write share an id.
# The facts count as screened and timed, or the worker would be reading them while everything else is timed.
FACTS = """
    INSERT INTO facts_fact (id, wording_id, space_id, scope_id, content, summary, kind, importance, metadata, key, run,
        observed_at, created_at, written_at, digest, status, handling, times_written, times_reused, times_useful, screened, timed)
    SELECT id, id, %(space)s, scope_id, content, left(content, 80), 'fact', 0.5, '{}', '', '',
        now(), now(), now(), md5(id::text)::uuid, 'live', %(handling)s, 1, 0, 0, id, true FROM new;
    INSERT INTO facts_write (id, fact_id, scope_id, content, summary, kind, importance, metadata, key, run,
        observed_at, created_at, outcome, quote, undone)
    SELECT id, id, scope_id, content, left(content, 80), 'fact', 0.5, '{}', '', '', now(), now(), 'created', '', false FROM new;
    SELECT setval('facts_fact_id_seq', max(id)), setval('facts_write_id_seq', max(id)) FROM new;
"""
NEXT_ID = "greatest(nextval('facts_fact_id_seq'), nextval('facts_write_id_seq'))"


class Database:
    """A direct connection to an installation's embedded Postgres."""

    json = Jsonb

    def __init__(self, installation: Installation) -> None:
        where = "from django.db import connection as c; print(c.settings_dict['HOST'])"
        host = installation.run("shell", "--no-imports", "--command", where).strip()
        self.address = make_conninfo(host=host, user="memory_admin", dbname="memory_admin")
        self.connection = psycopg.connect(self.address, autocommit=True, cursor_factory=psycopg.ClientCursor)

    def one(self, statement: str, *values: Any) -> Any:
        return self.connection.execute(statement, values).fetchall()[0][0]

    def create(self, name: str) -> str:
        self.connection.execute(f"CREATE DATABASE {name}")
        return make_conninfo(self.address, dbname=name)

    def load(self, script: str, scopes: Iterable[Sequence[Any]] = (), **values: Any) -> None:
        with self.connection.transaction(), self.connection.cursor() as cursor:
            # The rows are consistent by construction, and checking each key would triple the time.
            cursor.execute("SET LOCAL session_replication_role = replica; SET LOCAL work_mem = '512MB'")
            with cursor.copy("COPY spaces_scope (space_id, labels, digest, size) FROM STDIN") as copy:
                for row in scopes:
                    copy.write_row(row)
            cursor.execute(script, values | {"first": self.one(f"SELECT {NEXT_ID}")})
        self.connection.execute("VACUUM ANALYZE")
        self.connection.execute("CHECKPOINT")
