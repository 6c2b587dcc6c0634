from argparse import ArgumentParser
from typing import Any

from memory_admin import home
from memory_admin.server import roles
from memory_admin.server.address import Address
from memory_admin.server.console import ServerCommand


class Command(ServerCommand):
    help = "Run the database, the console, the API and the workers until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_address(parser)
        parser.add_argument("--demo", action="store_true", help="Add an invented support workspace.")

    def handle(self, *, host: str, port: int, demo: bool, **options: Any) -> None:
        address = Address.resolve(host, port)
        self.say(f"Starting Memory Admin with its data in {home.path()}")
        self.supervise(roles.everything(address, demo=demo), address)
