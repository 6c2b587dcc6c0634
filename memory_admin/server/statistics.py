"""Keeps the planner's statistics in step with young tables.

Autovacuum looks once a minute. In that time an import can grow a table a thousandfold, and plans
that suited a few rows then take seconds.
"""

from django.db import connection

# A larger table cannot double in a minute, and is left to autovacuum.
YOUNG_PAGES = 4_000
DOUBLED = """
    SELECT oid::regclass::text FROM pg_class
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relpages < %s
        AND pg_relation_size(oid) / current_setting('block_size')::int > 2 * relpages + 2
"""


def analyse_doubled() -> None:
    with connection.cursor() as cursor:
        cursor.execute(DOUBLED, [YOUNG_PAGES])
        if tables := [name for (name,) in cursor]:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(tables)}")
