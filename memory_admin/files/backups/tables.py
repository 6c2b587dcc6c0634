"""The installation's tables as Postgres has them now, which may be behind the models."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import connection

COLUMNS = """
    SELECT attname FROM pg_attribute
    WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
"""
# Pairs of statements that remove something and put it back. Upkeep builds vector indexes again by itself.
INDEXES_AND_REFERENCES = """
    SELECT format('DROP INDEX %%s', indexrelid::regclass),
        CASE WHEN pg_get_indexdef(indexrelid) !~ 'USING hnsw' THEN pg_get_indexdef(indexrelid) END
    FROM pg_index WHERE indrelid = ANY(%(tables)s::regclass[]) AND NOT indisunique AND NOT indisexclusion
    UNION ALL
    SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
        format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE conrelid = ANY(%(tables)s::regclass[]) AND contype = 'f'
    UNION ALL
    SELECT format('ALTER TABLE %%s DISABLE TRIGGER %%I', tgrelid::regclass, tgname),
        format('ALTER TABLE %%s ENABLE TRIGGER %%I', tgrelid::regclass, tgname)
    FROM pg_trigger WHERE tgrelid = ANY(%(tables)s::regclass[]) AND NOT tgisinternal
"""


def names() -> list[str]:
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    found = connection.introspection.table_names()
    return [name for name in found if name.startswith(prefixes) and name != "django_migrations"]


def quoted(identifiers: Iterable[str]) -> str:
    return ", ".join('"{}"'.format(name.replace('"', '""')) for name in identifiers)


def columns(table: str) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(COLUMNS, [table])
        return [name for (name,) in cursor]


def counters(table: str) -> dict[str, int]:
    """The last id given out, by column. The largest in use is not enough: the log names deleted rows too."""
    found = {}
    with connection.cursor() as cursor:
        for sequence in connection.introspection.get_sequences(cursor, table):
            cursor.execute(f"SELECT last_value, is_called FROM {quoted([sequence['name']])}")
            last, is_used = cursor.fetchone()
            if is_used:
                found[sequence["column"]] = last
    return found


@contextmanager
def unindexed() -> Iterator[None]:
    """Inside a transaction. Indexing and checking all rows at the end is far faster than one by one.

    Triggers are off too, or the feed would announce every loaded row as new.
    """
    with connection.cursor() as cursor:
        cursor.execute(INDEXES_AND_REFERENCES, {"tables": names()})
        statements = cursor.fetchall()
        for remove, _put_back in statements:
            cursor.execute(remove)
        yield
        for _remove, put_back in statements:
            if put_back:
                cursor.execute(put_back)
