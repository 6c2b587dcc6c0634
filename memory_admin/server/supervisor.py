"""Keeps the database and some child processes running, and stops them in the reverse order."""

import gc
import logging
import time
from contextlib import ExitStack
from typing import NoReturn, TypeVar

from django.db import connections

from memory_admin.server import database, postgres, requirements
from memory_admin.server.errors import ServerError
from memory_admin.server.heap import keep_trimmed
from memory_admin.server.processes import Child
from memory_admin.server.schedule import schedule_upkeep

WATCH_SECONDS = 0.5
REVIVE_SECONDS = 3
C = TypeVar("C", bound=Child)
logger = logging.getLogger(__name__)


class Supervisor(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.children: list[Child] = []

    def prepare(self, *, for_jobs: bool) -> None:
        """Bring the model and the database up to date. Other machines may be doing so too."""
        with Child("model download", "memory_admin.server.fetch_model") as download:
            self.enter_context(database.available())
            if for_jobs:
                database.enforce(requirements.sessions())
            database.migrate()
            with database.migration_lock():
                schedule_upkeep()
            download.finish()

    def start(self, child: C) -> C:
        self.children.append(self.enter_context(child))
        return child

    def watch(self) -> NoReturn:
        connections.close_all()
        gc.collect()
        keep_trimmed()
        while True:
            time.sleep(WATCH_SECONDS)
            database_is_new = database.is_embedded() and self.revive_database()
            if database_is_new:
                logger.warning("Postgres had stopped, and was started again.")
            for child in self.children:
                # A child of the old database would hold dead connections.
                if database_is_new or not child.is_healthy():
                    logger.warning("Restarting the %s.", child.name)
                    child.restart()

    def revive_database(self) -> bool:
        """On a full disk Postgres cannot start. The web server stays up to say so, until it can."""
        try:
            return postgres.revive()
        except (ServerError, OSError) as error:
            logger.error("%s\nTrying again in %d seconds.", error, REVIVE_SECONDS)
            time.sleep(REVIVE_SECONDS)
            return False
