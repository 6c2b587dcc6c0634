import sys
from getpass import getpass
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from spaces.access import PEOPLE
from spaces.actions import links
from spaces.actions.people import create_person, reset_password
from spaces.errors import Refused
from spaces.models import LoginLink
from spaces.queries.actors import get_person, spaces_named


class Command(BaseCommand):
    help = "Add or invite a person, set their password, or print a one-time link that lets them in."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["create", "invite", "password", "link", "rescue"])
        parser.add_argument("name")
        parser.add_argument(
            "--role", choices=[role.value for role in PEOPLE], help="required for a new person"
        )
        parser.add_argument("--space", action="append", default=[], help="a space to grant; repeatable")
        parser.add_argument("--email", default="", help="a new person's address at the identity provider")
        parser.add_argument(
            "--password-stdin", action="store_true", help="read the password from standard input"
        )

    def handle(
        self, *, action: str, name: str, role: str, space: list[str], email: str, **options: Any
    ) -> str:
        is_new = action in ("create", "invite")
        if is_new and not role:
            raise CommandError("Give the new person a --role.")
        if not is_new and (role or space or email):
            raise CommandError("--role, --space and --email are for a new person. Use the People page.")
        try:
            match action:
                case "invite":
                    return address(links.invite(None, name, role, spaces_named(space), email))
                case "link":
                    return address(links.create_link(None, get_person(name)))
                case "rescue":
                    return address(links.create_rescue_link(get_person(name)))
            password = sys.stdin.readline().rstrip("\r\n") if options["password_stdin"] else getpass()
            if is_new:
                return f"Added {create_person(None, name, password, role, spaces_named(space), email)} as {role}."
            return set_password(name, password)
        except Refused as error:
            raise CommandError(error) from None


def set_password(name: str, password: str) -> str:
    person = get_person(name)
    reset_password(person, password)
    state = "" if person.is_active else " They are deactivated, so they cannot log in yet."
    if not settings.PASSWORD_LOGIN:
        state += " Passwords are switched off; `memory-admin user rescue` lets an admin in."
    return f"Set the password of {person}.{state}"


def address(link: LoginLink) -> str:
    """Only a path, unless the server is behind a proxy: a command cannot know which port it will have."""
    origins = settings.CSRF_TRUSTED_ORIGINS if settings.TRUSTED_PROXIES else []
    return next(iter(origins), "") + link.get_absolute_url()
