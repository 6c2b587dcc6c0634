"""Finds the server, and turns each way that a call can fail into advice for the command line."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import click

import memory_admin_client as api
from memory_admin import home
from memory_admin.cli.output import printable
from memory_admin_client.shapes import Json

# Reading waits long because the first write may have to download the embedding model.
TIMEOUT = 600
HOW_TO_GET_A_KEY = "Set MEMORY_ADMIN_KEY to a key from `memory-admin key create NAME --role ROLE`."


class Failure(click.ClickException):
    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class NotFound(Failure):
    pass


class Client(api.Client):
    def call(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        query: Json | None = None,
        *,
        idempotent: bool = False,
    ) -> Json:
        with self._explained():
            return super().call(method, path, body, query, idempotent=idempotent)

    def download(self, path: str, query: Json | None = None) -> Iterator[bytes]:
        with self._explained():
            yield from super().download(path, query)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except api.Unreachable as error:
            raise Failure(
                f"{error} Start one with `memory-admin serve`, or check MEMORY_ADMIN_URL."
            ) from error
        except api.BadAnswer as error:
            raise Failure(f"{error} Check the arguments, MEMORY_ADMIN_URL and the server's log.") from error
        except api.NotFound as error:
            raise NotFound(str(error)) from error
        except api.MemoryAdminError as error:
            if isinstance(error, api.Refused) and error.status == HTTPStatus.UNAUTHORIZED:
                raise Failure(
                    f"{self.url} refused the key: it is wrong or revoked. {HOW_TO_GET_A_KEY}"
                ) from error
            raise Failure(str(error)) from error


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
    if not url:
        raise Failure(
            "No server is running here. Start one with `memory-admin serve`, "
            "or set MEMORY_ADMIN_URL and MEMORY_ADMIN_KEY."
        )
    if not key:
        raise Failure(f"There is no key for {url}. {HOW_TO_GET_A_KEY}")
    return url, key, is_local


def connect() -> Client:
    """A client that stays open until the current command ends."""
    url, key, is_local = find_server()
    try:
        client = Client(url, key, timeout=TIMEOUT, retries=0, trust_env=not is_local)
    except api.BadArgument as error:
        raise Failure(f"Check MEMORY_ADMIN_URL and MEMORY_ADMIN_KEY. {error}") from error
    return click.get_current_context().with_resource(client)
