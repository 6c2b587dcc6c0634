"""A few requests work at a time. One that waits for an outside server lets another work meanwhile.

The web server has a thread for every slot and for every wait allowed, so slow servers cannot take them all.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import BoundedSemaphore

from django.db import connection
from django.utils.translation import gettext as _

from spaces.errors import Unavailable
from spaces.limits import REQUESTS_AT_WORK, WAITING_FOR_CHAT, WAITING_FOR_EMBEDDINGS, WAITING_FOR_SSO

_slots = BoundedSemaphore(REQUESTS_AT_WORK)
_waits = {
    "chat": BoundedSemaphore(WAITING_FOR_CHAT),
    "embedding": BoundedSemaphore(WAITING_FOR_EMBEDDINGS),
    "sso": BoundedSemaphore(WAITING_FOR_SSO),
}
_has_slot = ContextVar("has_slot", default=False)


@contextmanager
def working() -> Iterator[None]:
    with _slots:
        held = _has_slot.set(True)
        try:
            yield
        finally:
            _has_slot.reset(held)


@contextmanager
def waiting_for(server: str) -> Iterator[None]:
    """Gives up the request's slot and its database connection. A transaction keeps both, and a job has neither to give."""
    if not _has_slot.get() or connection.in_atomic_block:
        yield
        return
    if not _waits[server].acquire(blocking=False):
        raise Unavailable(_("Too many requests are waiting for the model's endpoint. Try again shortly."))
    connection.close()
    held = _has_slot.set(False)
    _slots.release()
    try:
        yield
    finally:
        _slots.acquire()
        _has_slot.reset(held)
        _waits[server].release()
