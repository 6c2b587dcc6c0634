"""Prometheus metrics. Requests are counted by each web process; the rest is read from the database."""

from collections.abc import Iterator

from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from facts.queries.reviews import waiting
from memory_admin.server.health import workers_alive
from spaces.models import Job


class Installation(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        counts = dict(Job.objects.values_list("status").annotate(Count("status")))
        jobs = GaugeMetricFamily("memory_admin_jobs", "Jobs, by status.", labels=["status"])
        for status in Job.Status.values:
            jobs.add_metric([status], counts.get(status, 0))
        yield jobs
        oldest = Job.objects.filter(status=Job.Status.QUEUED).aggregate(at=Min("created_at"))["at"]
        yield GaugeMetricFamily(
            "memory_admin_oldest_queued_job_seconds",
            "How long the oldest queued job has waited; 0 if there is none.",
            (timezone.now() - oldest).total_seconds() if oldest else 0,
        )
        yield GaugeMetricFamily("memory_admin_review_backlog", "Items waiting in Review.", waiting().count())
        yield GaugeMetricFamily("memory_admin_worker_alive", "1 if any worker is alive.", workers_alive())


REGISTRY = CollectorRegistry()
REGISTRY.register(Installation())
ProcessCollector(registry=REGISTRY)
REQUESTS = Counter(
    "memory_admin_requests", "Requests answered.", ["method", "route", "status"], registry=REGISTRY
)
LATENCY = Histogram(
    "memory_admin_request_seconds",
    "Time until the response starts.",
    ["method", "route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=REGISTRY,
)
