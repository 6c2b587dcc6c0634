from typing import Any

from memory_admin.server import roles
from memory_admin.server.console import ServerCommand


class Command(ServerCommand):
    help = "Run jobs, such as extraction and consolidation, until Ctrl-C."

    def handle(self, **options: Any) -> None:
        self.supervise(roles.worker())
