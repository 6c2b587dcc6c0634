"""The `memory-admin` command. Its own commands are clients of the API; the others are Django's."""

from memory_admin.cli.group import main

__all__ = ["main"]
