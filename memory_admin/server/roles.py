"""What each of `serve`, `web` and `worker` starts, and in what order."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from memory_admin import home
from memory_admin.server import database
from memory_admin.server.address import Address
from memory_admin.server.errors import ServerError
from memory_admin.server.locks import lock_file, try_lock
from memory_admin.server.processes import Child, Cluster
from memory_admin.server.supervisor import Supervisor
from memory_admin.server.web import WebServer


@contextmanager
def everything(address: Address, *, demo: bool) -> Iterator[Supervisor]:
    with lock_file("serve") as lock:
        if not try_lock(lock):
            raise ServerError(
                f"A server is already running on {home.path()}. Stop it, or set another MEMORY_ADMIN_HOME."
            )
        with address.reserved(), Supervisor() as supervisor:
            supervisor.prepare(for_jobs=True)
            supervisor.start(Cluster())
            server = supervisor.start(WebServer(address))
            server.admit_local_commands()
            if demo:
                with Child("demo", "django", "demo") as filling:
                    filling.finish()
            server.wait_until_ready()
            yield supervisor


@contextmanager
def web(address: Address) -> Iterator[Supervisor]:
    _require_shared_secret()
    with address.reserved(), Supervisor() as supervisor:
        supervisor.prepare(for_jobs=False)
        server = supervisor.start(WebServer(address))
        server.admit_local_commands()
        server.wait_until_ready()
        yield supervisor


@contextmanager
def worker() -> Iterator[Supervisor]:
    _require_shared_secret()
    with Supervisor() as supervisor:
        supervisor.prepare(for_jobs=True)
        supervisor.start(Cluster())
        yield supervisor


def _require_shared_secret() -> None:
    # Processes that share the embedded database share its data folder, and so the secret in it.
    if not database.is_embedded() and not os.environ.get("MEMORY_ADMIN_SECRET"):
        raise ServerError(
            "MEMORY_ADMIN_SECRET is not set. It signs logins and queued tasks, so every `web` and `worker` "
            "on one database needs the same value. Make one with `openssl rand -hex 32`."
        )
