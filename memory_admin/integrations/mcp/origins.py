"""Which web pages may call /mcp. Browsers send `Origin`; other clients do not."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host


def is_foreign(request: HttpRequest) -> bool:
    origin = request.headers.get("Origin")
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return False
    host = request.get_host().lower()
    # Behind a proxy that ends TLS, the page is https while the request arrives as http.
    return origin.lower() not in (f"{request.scheme}://{host}", f"https://{host}") or not is_ours(host)


def is_ours(host: str) -> bool:
    """After DNS rebinding, Origin and Host both hold the attacker's name, so `*` vouches for no name."""
    name, _port = split_domain_port(host)
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return validate_host(name, [each for each in settings.ALLOWED_HOSTS if each != "*"])
    return True
