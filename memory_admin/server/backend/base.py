"""Django's Postgres backend, made to work through a pooler and to recover at once from a restart."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

from memory_admin.server.poolers import is_direct


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None
    is_direct = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> psycopg.Connection:
        connection = super().get_new_connection(conn_params)
        try:
            return self._examined(connection)
        except psycopg.OperationalError:
            if not self.pool:
                raise
        # The others are dead too. The pool's own check would try them one by one, pausing ever longer in between.
        self.pool.drain()
        return self._examined(super().get_new_connection(conn_params))

    def _examined(self, connection: psycopg.Connection) -> psycopg.Connection:
        """One round trip shows both that the connection is alive and what is at its other end."""
        try:
            connection.autocommit = True
            self.is_direct = is_direct(connection)
        except psycopg.Error:
            connection.close()
            if self.pool:
                self.pool.putconn(connection)
            raise
        # For `spaces.sql`. A pooler may run the next statement in a session that never prepared it.
        connection.prepare_threshold = 1 if self.is_direct else None
        return connection

    def chunked_cursor(self) -> Any:
        """Through a pooler a server-side cursor lasts only as long as its transaction."""
        if self.get_autocommit() and not self.is_direct:
            return self.cursor()
        return super().chunked_cursor()
