from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from runs.actions.extracting import uses_model
from runs.extraction import builtin, model
from runs.extraction.scoring import held_out, score
from runs.models import Extractor
from spaces.errors import Refused

LANGUAGES = {"en": "English", "ko": "Korean"}


class Command(BaseCommand):
    help = "Score an extractor on invented, model-labelled conversations. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--extractor",
            choices=Extractor.values,
            default=Extractor.AUTO,
            help="by default the language model, if one is configured",
        )
        parser.add_argument("--language", choices=LANGUAGES, help="by default both")
        parser.add_argument("--limit", type=int, metavar="N", help="only the first N conversations of each")

    def handle(self, *, extractor: str, language: str | None, limit: int | None, **options: Any) -> None:
        if limit is not None and limit < 1:
            raise CommandError("--limit must be 1 or more.")
        try:
            name, chosen = (
                ("language model", model) if uses_model(extractor) else ("built-in extractor", builtin)
            )
            for code in [language] if language else LANGUAGES:
                examples = held_out(code)[:limit]
                self.stdout.write(f"{LANGUAGES[code]}, {name}, conversations: {len(examples)}")
                self.stdout.flush()
                self.stdout.write(f"{score(chosen.extract, examples)}\n\n")
        except Refused as error:
            raise CommandError(error) from None
