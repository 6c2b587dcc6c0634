"""What `serve`, `web` and `worker` share: their options, and what they tell the operator."""

from argparse import ArgumentParser
from contextlib import AbstractContextManager, suppress

from django.conf import settings
from django.core.management import BaseCommand

from memory_admin.server.address import Address
from memory_admin.server.supervisor import Supervisor
from spaces.actions.people import setup_token


class ServerCommand(BaseCommand):
    # The checks import every view, which the supervisor would then keep in memory.
    requires_system_checks = ()

    def add_address(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in.")
        parser.add_argument("--port", type=int, default=8000, help="Default: %(default)s.")

    def supervise(self, started: AbstractContextManager[Supervisor], address: Address | None = None) -> None:
        with suppress(KeyboardInterrupt), started as supervisor:
            if address:
                self.announce(address)
            else:
                self.say("A Memory Admin worker is running (Ctrl-C stops it)")
            supervisor.watch()
        self.say("Stopped.")

    def announce(self, address: Address) -> None:
        self.say(f"Memory Admin is running at {address.url} (Ctrl-C stops it)")
        if not address.ip.is_loopback:
            self.say("Other machines can connect too, over plain HTTP.")
        if token := setup_token():
            # Behind a proxy, cookies are secure, so the form works only at the public address.
            origins = settings.CSRF_TRUSTED_ORIGINS if settings.TRUSTED_PROXIES else []
            link = self.style.SUCCESS(f"{next(iter(origins), address.url)}/setup/{token}")
            self.say(f"\nOpen this one-time link to create the first admin:\n\n    {link}\n")

    def say(self, text: str) -> None:
        self.stdout.write(f"{text}\n")
        self.stdout.flush()  # Whoever reads the link from a pipe is waiting for it.
