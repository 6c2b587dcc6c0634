from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from memory_admin.files.backups.restoring import restore


class Command(BaseCommand):
    help = "Load a file that `backup` wrote: all of it, or nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--overwrite", action="store_true", help="Replace everything that this installation holds."
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> str:
        restored = restore(file, overwrite=overwrite)
        moment = f"{restored.created_at:%Y-%m-%d %H:%M} UTC"
        lines = [f"Restored the backup of {moment}."]
        if restored.is_fresh:
            lines.append(
                f"This installation knows nothing of what happened after {moment}. Customers erased and keys "
                "revoked since then are back: erase and revoke them again."
            )
        else:
            counts = ", ".join(f"{kind}: {count}" for kind, count in restored.repeated.items()) or "none"
            lines.append(
                f"Erasures, revocations and requests to forget made since then were repeated ({counts})."
            )
        if restored.spaces_back:
            lines.append(f"These deleted spaces are back: {', '.join(restored.spaces_back)}.")
        return "\n".join([*lines, "Passwords, roles and access to spaces are as they were then."])
