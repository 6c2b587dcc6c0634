"""What the fault scripts share: a verdict, patience with a bound, and a look into the server's own database."""

import sys
import time
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn

import httpx
import psycopg

from benchmarks.installation import Caller, Installation

ANSWER_SECONDS = 60


class Verdict:
    def __init__(self) -> None:
        self.violations: list[str] = []

    def expect(self, holds: object, violation: str) -> None:
        if not holds:
            self.violations.append(violation)

    def exit(self) -> NoReturn:
        for violation, times in Counter(self.violations).most_common():
            print(f"VIOLATION ×{times}: {violation}")
        print(f"{len(self.violations)} violations")
        sys.exit(bool(self.violations))


def wait_for(condition: Callable[[], object], seconds: float) -> float:
    """How long the condition took to come true. A server that cannot be reached has not met it."""
    started = time.monotonic()
    while (waited := time.monotonic() - started) < seconds:
        try:
            if condition():
                return time.monotonic() - started
        except (httpx.TransportError, psycopg.OperationalError, FileNotFoundError):
            pass
        time.sleep(0.05)
    raise TimeoutError(f"Still not so after {waited:.0f} s.")


def impatient(installation: Installation, role: str, *options: str) -> Caller:
    caller = installation.caller(role, *options)
    caller.http.timeout = httpx.Timeout(ANSWER_SECONDS)
    return caller


def postmaster(installation: Installation) -> list[str]:
    """The lines of Postgres's pid file: the first is its process id, and the fifth its socket's folder."""
    lines = (installation.home / "postgres/postmaster.pid").read_text().splitlines()
    if len(lines) < 5:
        raise psycopg.OperationalError("Postgres is starting.")
    return lines


def query(installation: Installation, statement: str) -> list[tuple[Any, ...]]:
    folder = postmaster(installation)[4]
    with psycopg.connect(host=folder, port=5432, user="memory_admin", dbname="memory_admin") as connection:
        return connection.execute(statement).fetchall()


def check_jobs(installation: Installation, verdict: Verdict, seconds: float = 180) -> None:
    unfinished = "SELECT FROM spaces_job WHERE status IN ('queued', 'running')"
    wait_for(lambda: not query(installation, unfinished), seconds)
    for kind, error in query(installation, "SELECT kind, error FROM spaces_job WHERE status = 'failed'"):
        verdict.expect(False, f"{kind} failed: {error}")
