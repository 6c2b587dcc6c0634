import weakref
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from time import monotonic
from typing import Self, TypeVar, Unpack, cast

from memory_admin_client.connection import Connection, path
from memory_admin_client.conversation import BaseConversation, Conversation
from memory_admin_client.errors import BadArgument
from memory_admin_client.outbox import Outbox, logger
from memory_admin_client.shapes import (
    Fact,
    FactFields,
    Json,
    RecalledFact,
    RecallFields,
    Scope,
    Start,
    WrittenFact,
)

C = TypeVar("C", bound=BaseConversation)

PAGE_SIZE = 200
THREADS = 32


class Outboxes:
    """Those of one client, so that closing it, or the program's exit, can wait for unsent turns."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._all: weakref.WeakSet[Outbox] = weakref.WeakSet()
        self._lock = Lock()

    def add(self, outbox: Outbox) -> None:
        with self._lock:
            self._all.add(outbox)

    def flush(self) -> None:
        deadline = monotonic() + self._seconds
        with self._lock:
            outboxes = list(self._all)
        for outbox in outboxes:
            outbox.flush(max(deadline - monotonic(), 0))
            if not outbox.is_idle:
                logger.warning("The client is closing before all of conversation %s is sent.", outbox.run.id)


class Client:
    """Safe to share between threads. `url` and `key` default to MEMORY_ADMIN_URL and MEMORY_ADMIN_KEY.

    `live_timeout` is the longest that a conversation waits for memory. `timeout` is for every other call.
    """

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        timeout: float = 30,
        live_timeout: float = 2,
        retries: int = 2,
        trust_env: bool = True,
    ) -> None:
        self._connection = Connection(url, key, timeout, retries, trust_env)
        self._live_timeout = min(live_timeout, timeout)
        self._threads = ThreadPoolExecutor(THREADS, "memory-admin-live")
        self._outboxes = Outboxes(2 * self._live_timeout)
        # An outbox with unsent turns keeps the connection alive, so this runs at the program's exit.
        self._flush = weakref.finalize(self._connection, self._outboxes.flush)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def url(self) -> str:
        return self._connection.url

    def close(self) -> None:
        self._flush()
        self._threads.shutdown(wait=False)
        self._connection.http.close()

    def conversation(self, **start: Unpack[Start]) -> Conversation:
        """A call or chat with one customer. Its channel is `chat` unless you say otherwise."""
        return self._open(Conversation, start)

    def remember(self, space: str, content: str, **fields: Unpack[FactFields]) -> WrittenFact:
        return cast(
            WrittenFact, self.call("POST", path("spaces", space, "facts"), {"content": content, **fields})
        )

    def recall(self, space: str, query: str = "", **fields: Unpack[RecallFields]) -> list[RecalledFact]:
        address = path("spaces", space, "recall")
        return self.call("POST", address, {"query": query, **fields}, idempotent=True)["items"]

    def replace(self, space: str, fact: int, content: str, *, scope: Scope | None = None) -> Fact:
        address = path("spaces", space, "facts", fact)
        return cast(Fact, self.call("PUT", address, {"content": content, "scope": scope}))

    def exclude(self, space: str, fact: int, *, scope: Scope | None = None) -> Fact:
        return cast(Fact, self.call("DELETE", path("spaces", space, "facts", fact), query={"scope": scope}))

    def call(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        query: Json | None = None,
        *,
        idempotent: bool = False,
    ) -> Json:
        """Any call under /api/v1. Fields that are None are left out, so the server's defaults hold."""
        return self._connection.call(method, path, body, query, idempotent or method.upper() == "GET")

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

    def download(self, path: str, query: Json | None = None) -> Iterator[bytes]:
        """The blocks of a file, as they arrive."""
        return self._connection.download(path, query)

    def _open(self, kind: type[C], start: Start) -> C:
        if not (start.get("customer") or start.get("phone")):
            raise BadArgument("Give the customer's id, or the caller's number as `phone`.")
        if unknown := start.keys() - Start.__annotations__.keys():
            raise BadArgument(f"A conversation has no {', '.join(sorted(unknown))}.")
        outbox = Outbox(self._connection, start)
        self._outboxes.add(outbox)
        return kind(self._connection, outbox, self._threads, self._live_timeout)
