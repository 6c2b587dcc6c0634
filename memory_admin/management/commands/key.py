from datetime import datetime
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from spaces import scopes, values
from spaces.actions.keys import OVERLAP_HOURS, create_key, rotate_key
from spaces.errors import Refused
from spaces.models import Role
from spaces.queries.actors import key_starting, spaces_named


class Expiry(values.Input):
    expires_at: values.Moment | None = None


class Command(BaseCommand):
    help = "Create an API key, or rotate one, and print it. It is not shown again."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["create", "rotate"])
        parser.add_argument("name", help="the new key's name; to rotate, the old key's first nine characters")
        parser.add_argument("--role", choices=Role.values, help="required to create")
        parser.add_argument(
            "--space", action="append", default=[], help="a space that it reaches; repeatable"
        )
        parser.add_argument("--agent", default="", metavar="SLUG", help="the agent that it belongs to")
        parser.add_argument("--scope", default="", metavar="JSON", help="pin an agent's key to this scope")
        parser.add_argument("--expires-at", metavar="TIME", help="when it stops working, in ISO 8601")
        parser.add_argument(
            "--overlap-hours",
            type=int,
            default=OVERLAP_HOURS,
            help="how long a rotated key goes on working; default: %(default)s",
        )

    def handle(self, *, action: str, **options: Any) -> str:
        try:
            options |= dict(values.parse(Expiry, {"expires_at": options["expires_at"]}))
            return self.create(**options) if action == "create" else self.rotate(**options)
        except Refused as error:
            raise CommandError(error) from None

    def create(self, name: str, role: str, space: list[str], agent: str, scope: str, **options: Any) -> str:
        if not role:
            raise CommandError("Give the new key a --role.")
        spaces, pinned = spaces_named(space), scopes.parse(scope)
        return create_key(None, name, role, spaces, agent, pinned, options["expires_at"])[1]

    def rotate(self, name: str, overlap_hours: int, expires_at: datetime | None, **options: Any) -> str:
        if any(options[each] for each in ("role", "space", "agent", "scope")):
            raise CommandError("A rotated key keeps its role, spaces, agent and scope.")
        return rotate_key(None, key_starting(name).pk, overlap_hours, expires_at)[1]
