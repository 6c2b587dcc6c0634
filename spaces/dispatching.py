"""A worker runs several jobs at once, in threads. As processes, each would hold its own copy of the model."""

import logging
from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

from django.db import close_old_connections

from spaces import jobs

JOBS_AT_ONCE = 3
logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(JOBS_AT_ONCE, thread_name_prefix="job")
_free = Semaphore(JOBS_AT_ONCE)


def dispatch(job_id: int) -> None:
    """Waits for a free thread, so that what this worker cannot start stays in the queue for another."""
    _free.acquire()
    _threads.submit(_run, job_id)


def _run(job_id: int) -> None:
    try:
        close_old_connections()
        jobs.run(job_id)
    except Exception:
        logger.exception("A job was interrupted, and will be delivered again.")
    finally:
        _free.release()
