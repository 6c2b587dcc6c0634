from typing import Any

from django.core.management import BaseCommand

from memory_admin.server import qcluster


class Command(BaseCommand):
    help = "Run the task cluster unsupervised. `serve` and `worker` start this; use one of them."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        qcluster.run()
