"""The same calls for asyncio. They run in threads, so no event loop owns a client, and a cancelled task loses no turn."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from time import monotonic
from typing import ParamSpec, Self, TypeVar, Unpack

from memory_admin_client.client import THREADS, Client
from memory_admin_client.conversation import BaseConversation
from memory_admin_client.errors import MemoryAdminError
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

P = ParamSpec("P")
T = TypeVar("T")

POLL_SECONDS = 0.01


class AsyncConversation(BaseConversation):
    """A `Conversation` whose waiting is awaited. `add` and `say` never wait, so they are plain methods."""

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.end()

    async def start(self) -> str:
        return self._with_briefing(await self._wait(self._ask(None)))

    async def recall(self, query: str = "") -> str:
        return self._with_briefing(await self._wait(self._ask(query)))

    async def hear(self, text: str) -> str:
        self.add({"role": "customer", "text": text})
        return await self.recall(text)

    async def flush(self, timeout: float | None = None) -> bool:
        deadline = monotonic() + (self._timeout if timeout is None else timeout)
        self._outbox.flush(0)
        # Waiting in a thread would let an outage use up the threads that the event loop shares.
        while not self._outbox.is_idle and monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)
        return self._outbox.is_idle and self._outbox.flush(0)

    async def end(self) -> bool:
        self.end_soon()
        return await self.flush()

    async def _wait(self, answer: Future[str]) -> str:
        try:
            return await asyncio.wait_for(asyncio.wrap_future(answer), self._timeout)
        except (MemoryAdminError, TimeoutError) as error:
            return self._go_without(error)


class AsyncClient:
    """See `Client`."""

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
        self._client = Client(
            url, key, timeout=timeout, live_timeout=live_timeout, retries=retries, trust_env=trust_env
        )
        self._threads = ThreadPoolExecutor(THREADS, "memory-admin")

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._run(self._client.close)

    def conversation(self, **start: Unpack[Start]) -> AsyncConversation:
        return self._client._open(AsyncConversation, start)

    async def remember(self, space: str, content: str, **fields: Unpack[FactFields]) -> WrittenFact:
        return await self._run(self._client.remember, space, content, **fields)

    async def recall(self, space: str, query: str = "", **fields: Unpack[RecallFields]) -> list[RecalledFact]:
        return await self._run(self._client.recall, space, query, **fields)

    async def replace(self, space: str, fact: int, content: str, *, scope: Scope | None = None) -> Fact:
        return await self._run(self._client.replace, space, fact, content, scope=scope)

    async def exclude(self, space: str, fact: int, *, scope: Scope | None = None) -> Fact:
        return await self._run(self._client.exclude, space, fact, scope=scope)

    async def call(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        query: Json | None = None,
        *,
        idempotent: bool = False,
    ) -> Json:
        return await self._run(self._client.call, method, path, body, query, idempotent=idempotent)

    async def pages(
        self, path: str, query: Json | None = None, limit: int | None = None
    ) -> AsyncIterator[list[Json]]:
        pages = self._client.pages(path, query, limit)
        while (page := await self._run(lambda: next(pages, None))) is not None:
            yield page

    async def _run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self._threads.submit(partial(function, *args, **kwargs)))
