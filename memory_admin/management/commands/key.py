from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from spaces import scopes
from spaces.actions.keys import create_key
from spaces.errors import Refused
from spaces.models import Role
from spaces.queries.actors import spaces_named


class Command(BaseCommand):
    help = "Create an API key and print it. It is not shown again."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["create"])
        parser.add_argument("name")
        parser.add_argument("--role", required=True, choices=Role.values)
        parser.add_argument(
            "--space", action="append", default=[], help="a space that it reaches; repeatable"
        )
        parser.add_argument("--agent", default="", metavar="SLUG", help="the agent that it belongs to")
        parser.add_argument("--scope", default="", metavar="JSON", help="pin an agent's key to this scope")

    def handle(
        self, *, name: str, role: str, space: list[str], agent: str, scope: str, **options: Any
    ) -> str:
        try:
            return create_key(None, name, role, spaces_named(space), agent, scopes.parse(scope))[1]
        except Refused as error:
            raise CommandError(error) from None
