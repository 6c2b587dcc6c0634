"""Queues jobs on django-q2, which may lose a task or deliver it twice. Tasks are therefore idempotent."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection, transaction
from django.utils import timezone
from django_q.brokers import get_broker
from django_q.tasks import async_task

from spaces.locks import Overtaken
from spaces.models import Actor, Job, Space

OUTAGES = (InterfaceError, OperationalError, Overtaken)
RETRY_AFTER = timedelta(seconds=50)
# Postgres shows a lock's 64-bit key in two halves.
CLAIMS = """
    SELECT (classid::bigint << 32) | objid::bigint FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE locktype = 'advisory' AND objsubid = 1 AND granted AND datname = current_database()
"""


@transaction.atomic
def enqueue(kind: Job.Kind, space: Space | None, actor: Actor | None = None, **arguments: Any) -> Job:
    """Have a worker call the function for this kind, as `function(job, **arguments)`, once the caller's transaction commits."""
    job = Job.objects.create(kind=kind, space=space, actor=actor, arguments=arguments)
    deliver(job)
    return job


def enqueue_once(kind: Job.Kind, space: Space, actor: Actor | None = None, **arguments: Any) -> Job:
    same = space.jobs.filter(kind=kind, arguments=arguments, status__in=Job.UNFINISHED)
    return same.first() or enqueue(kind, space, actor, **arguments)


def keep_trying(kind: Job.Kind, space: Space) -> None:
    """For upkeep: have the task run, but not straight after it failed."""
    lately = timezone.now() - RETRY_AFTER
    if not space.jobs.filter(kind=kind, status=Job.Status.FAILED, finished_at__gt=lately).exists():
        space.jobs.filter(kind=kind, status=Job.Status.FAILED).delete()
        enqueue_once(kind, space)


def deliver(job: Job) -> None:
    async_task(settings.JOB_DISPATCHER, job.pk)


@transaction.atomic
def deliver_due() -> None:
    """Deliver the postponed jobs whose time has come."""
    due = Job.objects.filter(status=Job.Status.QUEUED, postponed_until__lte=timezone.now())
    for job in due.select_for_update(skip_locked=True):
        job.postponed_until = None
        job.save(update_fields=["postponed_until"])
        deliver(job)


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


def claimed_jobs() -> list[int]:
    """Looks without locking, so it works through a pooler, and never stands in a worker's way."""
    with connection.cursor() as cursor:
        cursor.execute(CLAIMS)
        return [job_id for (job_id,) in cursor]


def redeliver_lost() -> None:
    """Deliver again the jobs whose worker died, or whose task the queue dropped."""
    queue_is_empty = not get_broker().queue_size()
    redeliver(Job.UNFINISHED if queue_is_empty else [Job.Status.RUNNING])


def redeliver(statuses: Iterable[str]) -> None:
    for job in Job.objects.filter(status__in=statuses, postponed_until=None).exclude(pk__in=claimed_jobs()):
        deliver(job)
