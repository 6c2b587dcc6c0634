from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from memory_admin.backups.restoring import restore


class Command(BaseCommand):
    help = "Load a file that `backup` wrote: all of it, or nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--overwrite", action="store_true", help="Replace everything that this installation holds."
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> str:
        manifest = restore(file, overwrite=overwrite)
        return f"Restored the backup of {manifest.created_at:%Y-%m-%d %H:%M} UTC."
