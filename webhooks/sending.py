"""One signed request, by the Standard Webhooks rules. Nothing here uses the database."""

import asyncio
import hmac
import ssl
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import httpx

from spaces.errors import Invalid
from webhooks.addresses import checked_addresses
from webhooks.models import SECRET_PREFIX, Delivery

CONNECT_SECONDS = 3
TOTAL_SECONDS = 10
OVERLOADED = {429, 502, 503, 504}
Error = Delivery.Error


@dataclass(frozen=True)
class Outcome:
    status: int | None = None
    error: str = ""

    @property
    def is_outage(self) -> bool:
        """That the receiver is down, and does not merely dislike this message."""
        return self.status is None or self.status in OVERLOADED


def signed_headers(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    now = str(int(time.time()))
    key = b64decode(secret.removeprefix(SECRET_PREFIX))
    signature = b64encode(hmac.digest(key, f"{message_id}.{now}.".encode() + body, "sha256")).decode()
    return {"webhook-id": message_id, "webhook-timestamp": now, "webhook-signature": f"v1,{signature}"}


def send(url: str, secret: str, message_id: str, body: bytes) -> Outcome:
    target = httpx.URL(url)
    try:
        addresses = checked_addresses(target.raw_host.decode())
    except Invalid:
        return Outcome(error=Error.ADDRESS)
    if not addresses:
        return Outcome(error=Error.UNKNOWN_HOST)
    request = post(target, addresses, signed_headers(secret, message_id, body), body)
    try:
        # httpx's own timeouts start again with each byte, so a receiver that drips could hold on for ever.
        response = asyncio.run(asyncio.wait_for(request, TOTAL_SECONDS))
    except (TimeoutError, httpx.TimeoutException):
        return Outcome(error=Error.TIMEOUT)
    except (httpx.HTTPError, OSError):
        return Outcome(error=Error.CONNECTION)
    error = "" if response.is_success else Error.REDIRECT if response.is_redirect else Error.STATUS
    return Outcome(response.status_code, error)


async def post(url: httpx.URL, addresses: list[str], headers: dict[str, str], body: bytes) -> httpx.Response:
    """To the first address that accepts. The name is not looked up again, but the certificate must be for it.

    A bare transport knows nothing of proxy variables, redirects or cookies.
    """
    headers = headers | {
        "host": url.netloc.decode(),
        "content-type": "application/json",
        "user-agent": "memory-admin",
    }
    extensions = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": CONNECT_SECONDS}}

    async def post_to(address: str) -> httpx.Response:
        request = httpx.Request(
            "POST", url.copy_with(host=address), headers=headers, content=body, extensions=extensions
        )
        async with httpx.AsyncHTTPTransport(verify=trusted()) as transport:
            response = await transport.handle_async_request(request)
            await response.aclose()  # Its body is never read.
            return response

    for address in addresses[:-1]:
        with suppress(httpx.ConnectError, httpx.ConnectTimeout):
            return await post_to(address)
    return await post_to(addresses[-1])


@cache
def trusted() -> ssl.SSLContext:
    return httpx.create_ssl_context()
