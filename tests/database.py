"""A pytest plugin: tests run on a throw-away embedded Postgres, or on the one in DATABASE_URL."""

from contextlib import ExitStack

import pytest

from memory_admin.server import database


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_blocker):
    """pytest-django enters this before it creates the test database, and leaves it after dropping that."""
    with ExitStack() as stack:
        with django_db_blocker.unblock():
            stack.enter_context(database.available(durable=False))
        yield
