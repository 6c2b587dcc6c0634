"""A worker runs several jobs at once, in threads. As processes, each would hold its own copy of the model."""

import logging
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Semaphore
from typing import Any

from django.db import close_old_connections
from django.utils import timezone
from django.utils.translation import gettext as _

from customers.actions.retention import remove_old_transcripts
from customers.tasks import extract
from facts import tasks
from insights.tasks import queue_next, refresh_insights
from memory_admin.files.importing.staging import import_staged
from runs.actions.transcripts import end_quiet_runs
from spaces.errors import Postponed, Refused, Unavailable
from spaces.jobs import OUTAGES, claim, redeliver_lost
from spaces.models import Job
from spaces.models.workspace import read_once
from webhooks.actions.publishing import prune
from webhooks.tasks import send_webhooks

TASKS: dict[str, Callable[..., dict[str, Any] | None]] = {
    Job.Kind.EXTRACT: extract,
    Job.Kind.IMPORT: import_staged,
    Job.Kind.CONSOLIDATE: tasks.consolidate,
    Job.Kind.JUDGE: tasks.judge_reviews,
    Job.Kind.REEMBED: tasks.reembed,
    Job.Kind.EMBED_MISSING: tasks.embed_missing,
    Job.Kind.BUILD_INDEX: tasks.build_index,
    Job.Kind.EXTEND_INDEX: tasks.move_fresh_in,
    Job.Kind.INSIGHTS: refresh_insights,
    Job.Kind.WEBHOOKS: send_webhooks,
}
MAX_ATTEMPTS = 10
MAX_POSTPONEMENTS = 30
LONGEST_POSTPONEMENT_SECONDS = 60 * 60
JOBS_AT_ONCE = 3
logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(JOBS_AT_ONCE, thread_name_prefix="job")
_free = Semaphore(JOBS_AT_ONCE)


def dispatch(job_id: int) -> None:
    """Waits for a free thread, so that what this worker cannot start stays in the queue for another."""
    _free.acquire()
    _threads.submit(_run, job_id)


def _run(job_id: int) -> None:
    try:
        close_old_connections()
        run(job_id)
    except Exception:
        logger.exception("A job was interrupted, and will be delivered again.")
    finally:
        _free.release()


def run(job_id: int) -> None:
    row = Job.objects.filter(pk=job_id, status__in=Job.UNFINISHED, postponed_until=None)
    with claim(job_id) as claimed:
        if claimed and (job := row.first()):
            row.update(status=Job.Status.RUNNING, attempts=job.attempts + 1, error="")
            row.update(**{"finished_at": timezone.now()} | attempt(job))


def attempt(job: Job) -> dict[str, Any]:
    try:
        if job.attempts >= MAX_ATTEMPTS:
            raise Unavailable(
                _("The worker or the database stopped %d times during this job.") % job.attempts
            )
        with read_once():
            result = TASKS[job.kind](job, **job.arguments)
    except OUTAGES:
        raise  # The job stays unfinished and unclaimed, so `redeliver_lost` has it run again.
    except Postponed as error:
        return postponed(job, error)
    except Refused as error:
        return {"status": Job.Status.FAILED, "error": str(error)}
    except Exception as error:
        # An exception's message may quote a memory, so only its type and place are kept.
        kind = type(error).__name__
        logger.error("Job %s raised %s\n%s", job.pk, kind, "".join(traceback.format_tb(error.__traceback__)))
        return {"status": Job.Status.FAILED, "error": _("Unexpected %s; see the server's log.") % kind}
    return {"status": Job.Status.DONE, "result": result or {}, "error": ""}


def postponed(job: Job, error: Postponed) -> dict[str, Any]:
    """The job gives up its thread, and `deliver_due` brings it back."""
    if job.postponements >= MAX_POSTPONEMENTS or error.seconds > LONGEST_POSTPONEMENT_SECONDS:
        return {"status": Job.Status.FAILED, "error": str(error)}
    return {
        "status": Job.Status.QUEUED,
        "error": str(error),
        "attempts": job.attempts,
        "postponements": job.postponements + 1,
        "postponed_until": timezone.now() + timedelta(seconds=max(error.seconds, 1)),
        "finished_at": None,
    }


def upkeep() -> None:
    redeliver_lost()
    end_quiet_runs()
    tasks.upkeep()
    queue_next()
    remove_old_transcripts()
    prune()
