"""HTTP: the address, the key, retries, and the errors that a call can end in."""

import json
import os
import random
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from memory_admin_client.errors import (
    BadAnswer,
    BadArgument,
    Conflict,
    NotFound,
    Refused,
    Unavailable,
    Unreachable,
)
from memory_admin_client.shapes import Json

DEFAULT_URL = "http://127.0.0.1:8000"
CONNECT_SECONDS = 10
FIRST_PAUSE, LONGEST_PAUSE = 0.2, 5
REFUSALS: dict[int, type[Refused]] = {HTTPStatus.NOT_FOUND: NotFound, HTTPStatus.CONFLICT: Conflict}


class Connection:
    def __init__(
        self, url: str | None, key: str | None, timeout: float, retries: int, trust_env: bool
    ) -> None:
        self.url = (url or os.environ.get("MEMORY_ADMIN_URL") or DEFAULT_URL).strip().rstrip("/")
        self.timeout, self.retries = timeout, retries
        key = (key or os.environ.get("MEMORY_ADMIN_KEY", "")).strip()
        if not self.url.lower().startswith(("http://", "https://")):
            raise BadArgument(f"The server's URL must start with http:// or https://, but is {self.url}")
        if not key:
            raise BadArgument("Give a key, or set MEMORY_ADMIN_KEY.")
        if not (key.isascii() and key.isprintable()):
            raise BadArgument("The key holds characters that no key has.")
        try:
            self.http = httpx.Client(
                base_url=f"{self.url}/api/v1",
                headers={"Authorization": f"Bearer {key}"},
                timeout=httpx.Timeout(timeout, connect=min(timeout, CONNECT_SECONDS)),
                trust_env=trust_env,
            )
        except httpx.InvalidURL as error:
            raise BadArgument(f"{self.url} is not an address: {error}") from error

    def call(self, method: str, path: str, body: Json | None, query: Json | None, idempotent: bool) -> Json:
        """A call that may have arrived is repeated only if it is idempotent, and never after a timeout."""
        for attempt in range(self.retries):
            try:
                return self.send(method, path, body, query)
            except Unreachable:
                pass
            except Unavailable as error:
                if not idempotent or isinstance(error.__cause__, httpx.TimeoutException):
                    raise
            time.sleep(pause(attempt))
        return self.send(method, path, body, query)

    def send(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        query: Json | None = None,
        timeout: float | None = None,
    ) -> Json:
        with self._explained():
            response = self.http.request(
                method,
                path,
                content=None if body is None else as_json(given(body)),
                headers=None if body is None else {"Content-Type": "application/json"},
                params=as_parameters(query),
                timeout=timeout or self.http.timeout,
            )
        return self._answer(response)

    def download(self, path: str, query: Json | None) -> Iterator[bytes]:
        with self._explained(), self.http.stream("GET", path, params=as_parameters(query)) as response:
            if response.is_success and "Content-Disposition" in response.headers:
                yield from response.iter_bytes()
                return
            response.read()
        self._answer(response)
        raise BadAnswer(f"{self.url} did not answer with a file.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        if self.http.is_closed:
            raise BadArgument("This client is closed.")
        try:
            yield
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout) as error:
            raise Unreachable(f"No server answers at {self.url} ({error}).") from error
        except httpx.HTTPError as error:
            raise Unavailable(f"The call to {self.url} did not finish: {error}") from error
        except (TypeError, ValueError, httpx.InvalidURL) as error:
            raise BadArgument(f"An argument cannot be sent as JSON: {error}") from error

    def _answer(self, response: httpx.Response) -> Json:
        code, status = response.status_code, f"{response.status_code} {response.reason_phrase}"
        if response.has_redirect_location:
            raise BadAnswer(f"{self.url} redirects to {response.headers['location']}.")
        try:
            answer = response.json()
        except ValueError:
            answer = None
        if response.is_success and isinstance(answer, dict):
            return answer
        detail = answer.get("detail") if isinstance(answer, dict) else None
        message = str(detail or f"{self.url} answered {status}, and not as the API does.")
        if response.is_server_error or code in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS):
            raise Unavailable(message)
        if detail or code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            raise REFUSALS.get(code, Refused)(message, code)
        raise BadAnswer(message)


def path(*parts: str | int) -> str:
    """Joins parts that may hold any text: `path("customers", customer, "memories")`."""
    # Dots are escaped too, or a part of ".." would address the parent of what was meant.
    return "/".join(quote(str(part), safe="", errors="surrogateescape").replace(".", "%2E") for part in parts)


def pause(attempt: int) -> float:
    """Doubles each time. It is uneven so that callers do not all return to a restarted server at once."""
    return min(FIRST_PAUSE * 2 ** min(attempt, 10), LONGEST_PAUSE) * random.uniform(0.5, 1)


def given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def as_json(value: Any) -> str:
    return json.dumps(value, default=plain, allow_nan=False, ensure_ascii=False)


def plain(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"JSON has no {type(value).__name__}")


def as_parameters(query: Json | None) -> Json | None:
    def spelt(value: Any) -> Any:
        if isinstance(value, Mapping):
            return json.dumps(dict(value))
        return value.isoformat() if isinstance(value, date) else value

    return {name: spelt(value) for name, value in given(query or {}).items()} or None
