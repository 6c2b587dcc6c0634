"""File locks. The kernel drops them when their holders die, so they survive `kill -9` without going stale."""

import fcntl
from typing import IO

from memory_admin import home


def lock_file(name: str) -> IO[str]:
    return home.file(f"{name}.lock").open("a")


def try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
