from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

ROWS = 200  # Fetched at a time. One may hold 100,000 characters.


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the database as the first one did, and no writer waits for it."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic():
        if is_outermost:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield
