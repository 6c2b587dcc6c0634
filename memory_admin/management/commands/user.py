import sys
from getpass import getpass
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from spaces.access import STAFF
from spaces.actions.people import create_person
from spaces.errors import Refused
from spaces.queries.actors import spaces_named


class Command(BaseCommand):
    help = "Add a person who can log in to the console."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["create"])
        parser.add_argument("name")
        parser.add_argument("--role", required=True, choices=[role.value for role in STAFF])
        parser.add_argument("--space", action="append", default=[], help="a space to grant; repeatable")
        parser.add_argument(
            "--password-stdin", action="store_true", help="read the password from standard input"
        )

    def handle(self, *, name: str, role: str, space: list[str], password_stdin: bool, **options: Any) -> str:
        password = sys.stdin.readline().rstrip("\r\n") if password_stdin else getpass()
        try:
            person = create_person(None, name, password, role, spaces_named(space))
        except Refused as error:
            raise CommandError(error) from None
        return f"Added {person} as {role}."
