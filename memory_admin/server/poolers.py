"""What lies between this process and Postgres: nothing, or a pooler such as PgBouncer."""

from typing import Any

import psycopg

ROUNDS = 5


def is_direct(connection: psycopg.Connection) -> bool:
    """A pooler greets its client with a made-up process id, since no one session is the client's."""
    return _session(connection) == connection.info.backend_pid


def keeps_sessions(parameters: dict[str, Any]) -> bool:
    """In transaction mode, a pooler soon gives one client two sessions, or two clients the same."""
    with psycopg.connect(**parameters, autocommit=True) as first:
        if is_direct(first):
            return True
        with psycopg.connect(**parameters, autocommit=True) as second:
            seen = {(each, _session(each)) for each in (first, first, second, second) * ROUNDS}
    return len(seen) == len({session for _client, session in seen}) == 2


def _session(connection: psycopg.Connection) -> int:
    ((process,),) = connection.execute("SELECT pg_backend_pid()").fetchall()
    return process
