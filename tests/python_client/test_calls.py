import asyncio
import socket
from datetime import UTC, datetime

import pytest

from memory_admin_client import AsyncClient, BadArgument, Client, NotFound, Unavailable, Unreachable

SCOPE = {"customer": "c-2"}


def test_a_fact_is_written_recalled_replaced_and_excluded(live_server, agent_key):
    async def use():
        async with AsyncClient(live_server.url, agent_key) as client:
            then = datetime(2026, 3, 7, tzinfo=UTC)
            fact = await client.remember("support", "Likes tea", scope=SCOPE, observed_at=then)
            assert datetime.fromisoformat(fact["observed_at"]) == then
            await client.replace("support", fact["id"], "Likes coffee", scope=SCOPE)
            assert (await client.recall("support", "coffee", scope=SCOPE))[0]["content"] == "Likes coffee"
            await client.exclude("support", fact["id"], scope=SCOPE)
            assert [page async for page in client.pages("spaces/support/facts", {"scope": SCOPE})] == [[]]
            with pytest.raises(NotFound, match="no space"):
                await client.recall("..")
            with pytest.raises(BadArgument):
                await client.remember("support", "Likes tea", importance=float("nan"))

    asyncio.run(use())


def test_a_write_that_may_have_arrived_is_not_repeated_but_a_read_is(proxy, agent_key):
    proxy.loses = ["/facts", "/recall"]
    with Client(proxy.url, agent_key) as client:
        with pytest.raises(Unavailable):
            client.remember("support", "Likes tea", scope=SCOPE)
        assert [fact["times_written"] for fact in client.recall("support", scope=SCOPE)] == [1]


def test_a_write_that_was_never_sent_is_tried_again(monkeypatch):
    attempts = []
    monkeypatch.setattr("memory_admin_client.connection.pause", lambda attempt: attempts.append(attempt) or 0)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with (
            Client(f"http://127.0.0.1:{reserved.getsockname()[1]}", "key") as client,
            pytest.raises(Unreachable),
        ):
            client.remember("support", "Likes tea")
    assert attempts == [0, 1]
