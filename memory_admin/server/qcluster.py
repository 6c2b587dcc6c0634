"""django-q2's cluster, which first takes up what a dead one left, and then does each second's chores."""

import gc
import os
import time
from typing import Any

from django.db import Error, connection, connections
from django_q.cluster import Cluster
from django_q.signals import post_execute_in_worker, post_spawn

from facts.actions.usage import count_pending
from facts.search.cache import watch_erasures
from memory_admin.server import health
from memory_admin.server.heap import keep_trimmed
from memory_admin.server.monitoring import logs
from memory_admin.server.statistics import analyse_doubled
from spaces.jobs import deliver_due, redeliver
from spaces.models import Job
from webhooks.tasks import announce

NICENESS = 10  # A live call comes before background work.


def run() -> None:
    logs.capture_uncaught()
    os.nice(NICENESS)
    post_execute_in_worker.connect(_forget_result)
    post_spawn.connect(_start_threads)
    # Queued jobs too, since a worker may die between taking a task and beginning its job.
    redeliver(Job.UNFINISHED)
    connections.close_all()  # The forks must not share a connection.
    gc.freeze()  # Or each fork's collector would write to every object, and so copy its page.
    cluster = Cluster()
    cluster.start()
    while cluster.is_running:
        try:
            health.beat()
            count_pending()
            deliver_due()
            announce()
            analyse_doubled()
        except Error:
            connection.close()
        time.sleep(health.BEAT_SECONDS)


def _forget_result(task: dict[str, Any], **details: Any) -> None:
    """django-q2 would store a failed task's exception message, where erasure does not look."""
    task["result"] = None


def _start_threads(**details: Any) -> None:
    watch_erasures()
    keep_trimmed()
