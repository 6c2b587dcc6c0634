import logging
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import cast

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from memory_admin.server.monitoring.logs import describe
from memory_admin.server.monitoring.metrics import LATENCY, REQUESTS

logger = logging.getLogger("memory_admin.requests")


class MonitoringMiddleware:
    """Counts, times and logs each request."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        started = perf_counter()
        response = self.get_response(request)
        seconds, status = perf_counter() - started, response.status_code
        method, route = describe(request).values()
        REQUESTS.labels(method, route, status).inc()
        LATENCY.labels(method, route).observe(seconds)
        details = {"request": request, "status_code": status, "milliseconds": round(seconds * 1000, 1)}
        logger.info("Answered.", extra=details)
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = _watched(cast(Iterator[bytes], response.streaming_content), request)
        return response


def _watched(chunks: Iterator[bytes], request: HttpRequest) -> Iterator[bytes]:
    """Django has let go of a request by the time that its stream fails."""
    try:
        yield from chunks
    except Exception:
        logger.exception("A response broke off.", extra={"request": request})
        raise
