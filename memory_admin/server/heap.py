"""glibc keeps what loading a model, an import or a job has freed, which comes to tens of megabytes a process."""

import ctypes
import time
from threading import Thread

TRIM_SECONDS = 3


def keep_trimmed() -> None:
    """A thread does not survive a fork, so call this after any."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):

        def work() -> None:
            while True:
                trim(0)
                time.sleep(TRIM_SECONDS)

        Thread(target=work, name="heap", daemon=True).start()
