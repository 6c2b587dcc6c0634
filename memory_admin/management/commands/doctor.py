from typing import Any

from django.core.management import BaseCommand, CommandError

from memory_admin.server.doctor import examine


class Command(BaseCommand):
    help = "Check the database, pgvector, the models, the workers and the endpoints, and say how to fix each."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        styles = {"ok": self.style.SUCCESS, "warning": self.style.WARNING, "error": self.style.ERROR}
        errors = 0
        for subject, finding in examine():
            self.stdout.write(f"{styles[finding.level](finding.level.ljust(8))} {subject:10} {finding.text}")
            errors += finding.level == "error"
        if errors:
            raise CommandError(f"{errors} of the checks failed.")
