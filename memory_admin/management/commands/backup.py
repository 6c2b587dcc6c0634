from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.template.defaultfilters import filesizeformat

from memory_admin.files.backups.saving import back_up


class Command(BaseCommand):
    help = "Write the whole installation to one file. The server may keep running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> str:
        back_up(file)
        return f"Wrote {file} ({filesizeformat(file.stat().st_size)})."
