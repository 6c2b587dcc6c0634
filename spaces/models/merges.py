from django.db import models

from spaces.models.base import Tracked


class MergedId(Tracked):
    """A customer id that has taken part in a merge. Nothing moves: a read of one id reads them all."""

    ABSENT = {"into": ""}

    code = models.CharField(unique=True)
    into = models.CharField(default="", help_text="The id that it was merged into, if it was.")
    root = models.CharField(
        db_index=True, help_text="Where following `into` ends. The same for all of one person's ids."
    )

    @property
    def label(self) -> str:
        return self.code
