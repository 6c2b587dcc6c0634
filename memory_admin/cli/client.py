"""Calls the HTTP API, and turns each way that a call can fail into a sentence."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import click
import httpx

from memory_admin import home
from memory_admin.cli.output import printable

Json = dict[str, Any]

PAGE_SIZE = 200
# Reading waits long because the first write may have to download the embedding model.
TIMEOUT = httpx.Timeout(600, connect=10)
HOW_TO_GET_A_KEY = "Set MEMORY_ADMIN_KEY to a key from `memory-admin key create NAME --role ROLE`."


class Failure(click.ClickException):
    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class NotFound(Failure):
    pass


class Client:
    def __init__(self, url: str, http: httpx.Client) -> None:
        self._url = url
        self._http = http

    def call(self, method: str, path: str, body: Json | None = None, query: Json | None = None) -> Json:
        """Fields of `body` and `query` that are None are left out, so the server's defaults hold."""
        with self._explained():
            response = self._http.request(method, path, json=body and _given(body), params=_params(query))
        return self._answer(response)

    def download(self, path: str, query: Json) -> Iterator[bytes]:
        """The blocks of a file, as they arrive."""
        with self._explained(), self._http.stream("GET", path, params=_params(query)) as response:
            if not (response.is_success and "Content-Disposition" in response.headers):
                response.read()
                self._answer(response)
                raise Failure(f"{self._url} did not answer with a file. Check MEMORY_ADMIN_URL.")
            yield from response.iter_bytes()

    def pages(self, path: str, query: Json | None = None, limit: int | None = None) -> Iterator[list[Json]]:
        """Every page of a list, or as many as hold its first `limit` items."""
        cursor = None
        while True:
            size = PAGE_SIZE if limit is None else min(limit, PAGE_SIZE)
            page = self.call("GET", path, query={**(query or {}), "limit": size, "cursor": cursor})
            yield page["items"]
            cursor = page["next"]
            if limit is not None:
                limit -= len(page["items"])
            if cursor is None or limit == 0:
                return

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Failure(
                f"No server answers at {self._url} ({error}). "
                "Start one with `memory-admin serve`, or check MEMORY_ADMIN_URL."
            ) from error
        except httpx.HTTPError as error:
            raise Failure(f"The call to {self._url} did not finish: {error}") from error
        except ValueError as error:
            raise Failure(f"An argument cannot be sent as JSON: {error}") from error

    def _answer(self, response: httpx.Response) -> Json:
        status = f"{response.status_code} {response.reason_phrase}"
        if response.has_redirect_location:
            raise Failure(f"{self._url} redirects to {response.headers['location']}. Check MEMORY_ADMIN_URL.")
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            raise Failure(f"{self._url} refused the key: it is wrong or revoked. {HOW_TO_GET_A_KEY}")
        try:
            answer = response.json()
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise Failure(
                f"{self._url} answered {status}, and not as the API does. "
                "Check the arguments, MEMORY_ADMIN_URL and the server's log."
            )
        if response.is_success:
            return answer
        failure = NotFound if response.status_code == HTTPStatus.NOT_FOUND else Failure
        raise failure(str(answer.get("detail", status)))


def find_server() -> tuple[str, str, bool]:
    """Its URL, the key, and whether it is the one that runs on this machine."""
    url = os.environ.get("MEMORY_ADMIN_URL", "").strip().rstrip("/")
    key = os.environ.get("MEMORY_ADMIN_KEY", "").strip()
    is_local = False
    if not (url and key) and (local := home.read_client()):
        local_url, local_key = local
        # The local key goes to the server that issued it, and never to another address or through a proxy.
        if is_local := url in ("", local_url):
            url, key = local_url, key or local_key
    _check(url, key)
    return url, key, is_local


def connect() -> Client:
    """A client that stays open until the current command ends."""
    url, key, is_local = find_server()
    try:
        http = httpx.Client(
            base_url=f"{url}/api/v1",
            headers={"Authorization": f"Bearer {key}"},
            timeout=TIMEOUT,
            trust_env=not is_local,
        )
    except httpx.InvalidURL as error:
        raise Failure(f"MEMORY_ADMIN_URL is not an address: {error}") from error
    return Client(url, click.get_current_context().with_resource(http))


def path(*parts: str) -> str:
    # Dots are escaped too, or an argument of ".." would address the parent of what was meant.
    return "/".join(quote(os.fsencode(part), safe="").replace(".", "%2E") for part in parts)


def _check(url: str, key: str) -> None:
    if not url:
        raise Failure(
            "No server is running here. Start one with `memory-admin serve`, "
            "or set MEMORY_ADMIN_URL and MEMORY_ADMIN_KEY."
        )
    if not url.lower().startswith(("http://", "https://")):
        raise Failure(f"MEMORY_ADMIN_URL must start with http:// or https://, but is {url}")
    if not key:
        raise Failure(f"There is no key for {url}. {HOW_TO_GET_A_KEY}")
    if not (key.isascii() and key.isprintable()):
        raise Failure(f"MEMORY_ADMIN_KEY holds characters that no key has. {HOW_TO_GET_A_KEY}")


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _params(query: Json | None) -> Json:
    given = _given(query or {})
    return {name: json.dumps(value) if isinstance(value, dict) else value for name, value in given.items()}
