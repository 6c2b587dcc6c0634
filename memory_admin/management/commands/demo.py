from typing import Any

from django.core.management import BaseCommand

from memory_admin import demo


class Command(BaseCommand):
    help = "Add an invented support workspace, unless it is already there."

    def handle(self, **options: Any) -> str:
        return "Added the demo. Everything in it is invented." if demo.fill() else ""
