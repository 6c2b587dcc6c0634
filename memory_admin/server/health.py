"""Whether any worker is alive, on any machine. Postgres already knows who is connected, so no row is kept."""

from django.db import connection

APPLICATION_NAME = "memory-admin worker"
BEAT_SECONDS = 1
# A killed worker's connection closes at once. That of a machine that has lost power only falls silent.
SILENCE_SECONDS = 5

ALIVE = """
    SELECT EXISTS (
        SELECT FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = %s
            AND state_change > clock_timestamp() - make_interval(secs => %s)
    )
"""


def beat() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT set_config('application_name', %s, false)", [APPLICATION_NAME])


def workers_alive() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(ALIVE, [APPLICATION_NAME, SILENCE_SECONDS])
        return cursor.fetchone()[0]
