import sys
from getpass import getpass
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from spaces.access import STAFF
from spaces.actions.people import create_person, reset_password
from spaces.errors import Refused
from spaces.queries.actors import get_person, spaces_named


class Command(BaseCommand):
    help = "Add a person who can log in to the console, or set their password and let them log in again."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["create", "password"])
        parser.add_argument("name")
        parser.add_argument("--role", choices=[role.value for role in STAFF], help="required to create")
        parser.add_argument("--space", action="append", default=[], help="a space to grant; repeatable")
        parser.add_argument(
            "--password-stdin", action="store_true", help="read the password from standard input"
        )

    def handle(
        self, *, action: str, name: str, role: str, space: list[str], password_stdin: bool, **options: Any
    ) -> str:
        if action == "create" and not role:
            raise CommandError("Give the new person a --role.")
        if action == "password" and (role or space):
            raise CommandError("--role and --space are for a new person. Change them on the People page.")
        password = sys.stdin.readline().rstrip("\r\n") if password_stdin else getpass()
        try:
            if action == "password":
                person = get_person(name)
                reset_password(person, password)
                state = "" if person.is_active else " They are deactivated, so they cannot log in yet."
                return f"Set the password of {person}.{state}"
            person = create_person(None, name, password, role, spaces_named(space))
        except Refused as error:
            raise CommandError(error) from None
        return f"Added {person} as {role}."
