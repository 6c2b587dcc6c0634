"""One job at a time sends for all webhooks, so that receivers never crowd out extraction."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from spaces.jobs import enqueue
from spaces.models import Job
from webhooks.actions.delivering import due, send_due
from webhooks.actions.publishing import locked_feed, publish

AFTER_FAILURE = timedelta(seconds=10)


def send_webhooks(job: Job) -> dict[str, int]:
    return {"attempts": send_due()}


def announce() -> None:
    """A worker calls this every second."""
    publish()
    if due():
        jobs = Job.objects.filter(kind=Job.Kind.WEBHOOKS)
        just_failed = Q(status=Job.Status.FAILED, finished_at__gt=timezone.now() - AFTER_FAILURE)
        with locked_feed():
            if not jobs.filter(Q(status__in=Job.UNFINISHED) | just_failed).exists():
                jobs.delete()  # The deliveries are the record.
                enqueue(Job.Kind.WEBHOOKS, None)
