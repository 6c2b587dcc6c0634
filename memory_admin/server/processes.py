"""Child processes that cannot outlive the supervisor."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Self

import psutil

from memory_admin.server.errors import ServerError

GRACE_SECONDS = 5
# Left alone, glibc gives each thread a heap of its own, and each keeps its peak size.
DEFAULTS = {"MALLOC_ARENA_MAX": "2"}


class Child:
    """A Python module, run in a process group of its own."""

    def __init__(self, name: str, *command: str, env: dict[str, str] | None = None) -> None:
        self.name = name
        self.command = command
        self.env = {**DEFAULTS, **os.environ, **(env or {})}

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> None:
        # The shell's input closes when the supervisor dies, even by kill -9, and it takes the group along.
        self.watchdog = subprocess.Popen(
            ["/bin/sh", "-c", "trap '' HUP; read -r _; kill -s KILL 0"],
            stdin=subprocess.PIPE,
            process_group=0,
        )
        # -P keeps a folder named `facts` in the working directory from shadowing ours.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", *self.command],
            env=self.env,
            stdin=subprocess.DEVNULL,
            process_group=self.watchdog.pid,
        )

    def is_healthy(self) -> bool:
        return self.process.poll() is None and self.watchdog.poll() is None

    def finish(self) -> None:
        if self.process.wait():
            raise ServerError(f"The {self.name} failed; the reason is above.")

    def stop(self, grace: float = GRACE_SECONDS) -> None:
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(grace)
        with suppress(ProcessLookupError):
            os.killpg(self.watchdog.pid, signal.SIGKILL)
        self.process.wait()
        self.watchdog.communicate()

    def restart(self) -> None:
        self.stop(grace=0)
        self.start()


class Cluster(Child):
    """django-q2 replaces a killed process, but then may wait for ever on a lock that the dead one held."""

    def __init__(self) -> None:
        super().__init__("task cluster", "django", "runqcluster")

    def start(self) -> None:
        super().start()
        self.members: set[psutil.Process] = set()

    def is_healthy(self) -> bool:
        try:
            for sentinel in psutil.Process(self.process.pid).children():
                self.members |= {sentinel, *sentinel.children()}
            return super().is_healthy() and all(
                member.is_running() and member.status() != psutil.STATUS_ZOMBIE for member in self.members
            )
        except psutil.NoSuchProcess:
            return False
