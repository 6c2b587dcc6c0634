"""Starts the database, the web server and the task cluster, and keeps them running."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.db import connections

from memory_admin import home
from memory_admin.server import database, postgres
from memory_admin.server.address import Address
from memory_admin.server.errors import ServerError
from memory_admin.server.locks import lock_file, try_lock
from memory_admin.server.processes import Child, Cluster
from spaces.actions.keys import local_key
from spaces.jobs import schedule_upkeep

WATCH_SECONDS = 0.5
logger = logging.getLogger(__name__)


def serve(address: Address, *, demo: bool, on_ready: Callable[[], None]) -> NoReturn:
    """Run until interrupted, then stop everything in the reverse order."""
    with ExitStack() as stack:
        if not try_lock(stack.enter_context(lock_file("serve"))):
            raise ServerError(
                f"A server is already running on {home.path()}. Stop it, or set another MEMORY_ADMIN_HOME."
            )
        stack.enter_context(address.reserved())
        with Child("model download", "memory_admin.server.fetch_model") as download:
            stack.enter_context(database.available())
            database.migrate()
            schedule_upkeep()
            _finish(download)
        cluster = stack.enter_context(Cluster())
        web = stack.enter_context(_web_server(address))
        home.write_client(address.url, local_key())
        if demo:
            with Child("demo", "django", "demo") as filling:
                _finish(filling)
        while not _answers(address):
            if not web.is_healthy():
                raise ServerError("The web server did not start; the reason is above.")
            time.sleep(0.05)
        on_ready()
        connections.close_all()
        _watch([web, cluster])


def _finish(child: Child) -> None:
    if not child.succeeds():
        raise ServerError(f"The {child.name} failed; the reason is above.")


def _web_server(address: Address) -> Child:
    # Given only a module's name, granian would import from the operator's working directory first.
    package = Path(home.__file__).parent
    return Child(
        "web server",
        "granian",
        f"{package / 'wsgi.py'}:application",
        f"--working-dir={package.parent}",
        "--interface=wsgi",
        f"--host={address.ip}",
        f"--port={address.port}",
        f"--blocking-threads={settings.WEB_THREADS}",
        "--log-level=error",
        env={"MEMORY_ADMIN_HOSTS": address.allowed_hosts},
    )


def _answers(address: Address) -> bool:
    try:
        with closing(HTTPConnection(address.local_host.strip("[]"), address.port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            status = connection.getresponse().status
    except (OSError, HTTPException):
        return False
    if status != 200:
        raise ServerError(f"The web server started, but {address.url}/healthz answered {status}.")
    return True


def _watch(children: list[Child]) -> NoReturn:
    while True:
        time.sleep(WATCH_SECONDS)
        database_is_new = database.is_embedded() and postgres.revive()
        if database_is_new:
            logger.warning("Postgres had stopped, and was started again.")
        for child in children:
            # A child of the old database would hold dead connections.
            if database_is_new or not child.is_healthy():
                logger.warning("Restarting the %s.", child.name)
                child.restart()
