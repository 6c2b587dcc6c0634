"""Django's command line, with the database running for the commands that need it."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from types import FrameType

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands

from memory_admin.server import database
from memory_admin.server.errors import ServerError

NEED_NO_DATABASE = {"check", "compilemessages", "diffsettings", "findstatic", "makemessages"}
# These first make sure of their port, their secret or their file, or report a failure themselves.
START_IT_THEMSELVES = {"doctor", "restore", "serve", "web", "worker"}
NEED_TABLES = {"demo", "dumpdata", "evaluate", "key", "loaddata", "user"}
STOP_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


def run_django(argv: Sequence[str]) -> None:
    """Run a management command. As in `sys.argv`, the first item is the program's name."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "memory_admin.settings")
    for number in STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _unwind)
    command = argv[1] if len(argv) > 1 else "help"
    try:
        django.setup()
        with ExitStack() as stack:
            if _needs_database(command, argv[2:]):
                stack.enter_context(database.available())
                if command in NEED_TABLES:
                    database.migrate()
                elif command == "migrate":
                    stack.enter_context(database.migrating())
            execute_from_command_line(list(argv))
    except (ServerError, ImproperlyConfigured, PermissionError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _needs_database(command: str, arguments: Sequence[str]) -> bool:
    if command not in get_commands().keys() - START_IT_THEMSELVES or {"-h", "--help"} & set(arguments):
        return False
    return command not in NEED_NO_DATABASE or any(argument.startswith("--database") for argument in arguments)


def _unwind(number: int, frame: FrameType | None) -> None:
    """Leave through every `finally`, so that whatever was started gets stopped."""
    # One Ctrl-C can arrive twice, from the terminal and through a wrapper, and must not cut that short.
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt
