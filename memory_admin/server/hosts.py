from django.http import HttpRequest, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware

# Load balancers and Prometheus ask each machine by its own address. Neither answer makes use of the host's name.
ANY_HOST = {"/healthz", "/metrics"}


class HostMiddleware(CommonMiddleware):
    """Django's check of the `Host` header, except for probes."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        return None if request.path_info in ANY_HOST else super().process_request(request)
