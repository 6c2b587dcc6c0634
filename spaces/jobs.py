"""Runs jobs on django-q2, which may lose a task or deliver it twice. Tasks are therefore idempotent."""

import logging
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection, transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django_q.models import OrmQ, Schedule
from django_q.tasks import async_task

from spaces.errors import Refused, Unavailable
from spaces.locks import Overtaken
from spaces.models import Actor, Job, Space
from spaces.models.workspace import read_once

MAX_ATTEMPTS = 10
OUTAGES = (InterfaceError, OperationalError, Overtaken)
RETRY_AFTER = timedelta(seconds=50)
logger = logging.getLogger(__name__)


@transaction.atomic
def enqueue(task: str, space: Space | None, actor: Actor | None = None, **arguments: Any) -> Job:
    """Have a worker call `task(job, **arguments)` once the caller's transaction commits."""
    job = Job.objects.create(task=task, space=space, actor=actor, arguments=arguments)
    deliver(job)
    return job


def enqueue_once(task: str, space: Space, actor: Actor | None = None, **arguments: Any) -> Job:
    same = space.jobs.filter(task=task, arguments=arguments, status__in=Job.UNFINISHED)
    return same.first() or enqueue(task, space, actor, **arguments)


def keep_trying(task: str, space: Space) -> None:
    """For upkeep: have the task run, but not straight after it failed."""
    lately = timezone.now() - RETRY_AFTER
    if not space.jobs.filter(task=task, status=Job.Status.FAILED, finished_at__gt=lately).exists():
        space.jobs.filter(task=task, status=Job.Status.FAILED).delete()
        enqueue_once(task, space)


def deliver(job: Job) -> None:
    async_task("spaces.dispatching.dispatch", job.pk)


@contextmanager
def claim(job_id: int) -> Iterator[bool]:
    """A session lock: Postgres releases it when its worker dies, however it dies."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [job_id])
        (claimed,) = cursor.fetchone()
        try:
            yield claimed
        finally:
            if claimed:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [job_id])


def run(job_id: int) -> None:
    row = Job.objects.filter(pk=job_id, status__in=Job.UNFINISHED)
    with claim(job_id) as claimed:
        if claimed and (job := row.first()):
            row.update(status=Job.Status.RUNNING, attempts=job.attempts + 1)
            row.update(**attempt(job), finished_at=timezone.now())


def attempt(job: Job) -> dict[str, Any]:
    try:
        if job.attempts >= MAX_ATTEMPTS:
            raise Unavailable(
                _("The worker or the database stopped %d times during this job.") % job.attempts
            )
        with read_once():
            result = import_string(job.task)(job, **job.arguments)
    except OUTAGES:
        raise  # The job stays unfinished and unclaimed, so `redeliver_lost` has it run again.
    except Refused as error:
        return {"status": Job.Status.FAILED, "error": str(error)}
    except Exception as error:
        # An exception's message may quote a memory, so only its type and place are kept.
        kind = type(error).__name__
        logger.error("Job %s raised %s\n%s", job.pk, kind, "".join(traceback.format_tb(error.__traceback__)))
        return {"status": Job.Status.FAILED, "error": _("Unexpected %s; see the server's log.") % kind}
    return {"status": Job.Status.DONE, "result": result or {}, "error": ""}


def redeliver_lost() -> None:
    """Deliver again the jobs whose worker died, or whose task the queue dropped."""
    queue_is_empty = not OrmQ.objects.filter(lock__lte=timezone.now()).exists()
    redeliver(Job.UNFINISHED if queue_is_empty else [Job.Status.RUNNING])


def redeliver(statuses: Iterable[str]) -> None:
    for job in Job.objects.filter(status__in=statuses):
        with claim(job.pk) as unattended:
            pass
        if unattended:
            deliver(job)


def schedule_upkeep() -> None:
    Schedule.objects.exclude(func__in=settings.UPKEEP_TASKS).delete()
    for task in settings.UPKEEP_TASKS:
        every_minute = {"schedule_type": Schedule.MINUTES, "minutes": 1, "next_run": timezone.now()}
        Schedule.objects.update_or_create(func=task, defaults=every_minute)
    redeliver_lost()
