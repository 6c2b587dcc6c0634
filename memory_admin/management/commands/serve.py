from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from memory_admin import home
from memory_admin.server.address import Address
from memory_admin.server.supervisor import serve
from spaces.actions.people import setup_token


class Command(BaseCommand):
    help = "Run the database, the console, the API and the workers until Ctrl-C."
    # The checks import every view, which the supervisor would then keep in memory.
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in.")
        parser.add_argument("--port", type=int, default=8000, help="Default: %(default)s.")
        parser.add_argument("--demo", action="store_true", help="Add an invented support workspace.")

    def handle(self, *, host: str, port: int, demo: bool, **options: Any) -> None:
        address = Address.resolve(host, port)
        self.say(f"Starting Memory Admin with its data in {home.path()}")
        with suppress(KeyboardInterrupt):
            serve(address, demo=demo, on_ready=lambda: self.announce(address))
        self.say("Stopped.")

    def announce(self, address: Address) -> None:
        self.say(f"Memory Admin is running at {address.url} (Ctrl-C stops it)")
        if not address.ip.is_loopback:
            self.say("Other machines can connect too, over plain HTTP.")
        if token := setup_token():
            link = self.style.SUCCESS(f"{address.url}/setup/{token}")
            self.say(f"\nOpen this one-time link to create the first admin:\n\n    {link}\n")

    def say(self, text: str) -> None:
        self.stdout.write(f"{text}\n")
        self.stdout.flush()  # Whoever reads the link from a pipe is waiting for it.
