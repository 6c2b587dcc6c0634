from argparse import ArgumentParser
from typing import Any

from memory_admin.server import roles
from memory_admin.server.address import Address
from memory_admin.server.console import ServerCommand


class Command(ServerCommand):
    help = "Run the console and the API until Ctrl-C. Jobs wait for a `worker`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_address(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        address = Address.resolve(host, port)
        self.supervise(roles.web(address), address)
