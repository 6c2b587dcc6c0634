"""What the feed announces: each change in the log, under its verb, and a few things that the log does not hold."""

from typing import Annotated

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import AfterValidator

from spaces.values import Line
from spaces.verbs import VERBS, WORKSPACE_VERBS

NOT_CHANGES = {"recall", "brief", "list", "walk", "dry_run", "consolidate_dry_run"}
OWN = {
    "extraction_finished": _("Extraction finished"),
    "extraction_failed": _("Extraction failed"),
    "review_queued": _("Queued for Review"),
    "backup_restored": _("Restored a backup"),
}
ANNOUNCED = {
    verb: label for verb, label in (OWN | VERBS | WORKSPACE_VERBS).items() if verb not in NOT_CHANGES
}


def announced(verb: str) -> str:
    if verb not in ANNOUNCED:
        raise ValueError(gettext("must be one of %(expected)s") % {"expected": ", ".join(ANNOUNCED)})
    return verb


Verb = Annotated[Line, AfterValidator(announced)]
