from runs.models import Run
from spaces.actions.audit import log_opening
from spaces.models import Actor


def log_transcript_opened(actor: Actor, run: Run) -> None:
    """A run that was never started has no row, and no transcript."""
    log_opening(actor, "open_transcript", Run.objects.filter(pk=run.pk))
