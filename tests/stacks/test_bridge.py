"""The official client starts `memory-admin mcp`, as Claude Desktop would from the documented snippet."""

import asyncio
import json
import os
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from mcp import Client, MCPError, StdioServerParameters, types

from memory_admin.cli.bridge import forward
from runs.mcp_clients import snippets
from tests.customers.conftest import hire

ROOT = Path(__file__).parents[2]


def finish(coroutine):
    with ThreadPoolExecutor(1) as thread:  # The browser tests leave an event loop running in this one.
        return thread.submit(asyncio.run, coroutine).result()


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_tools_work_over_stdio(live_server, transactional_db, api, tmp_path, mode):
    (snippet,) = (each for each in snippets(live_server.url) if each.client == "Claude Desktop")
    server = snippet.settings["mcpServers"]["memory"]
    own = {"MEMORY_ADMIN_KEY": hire(api, "desk").key, "MEMORY_ADMIN_HOME": str(tmp_path)}
    bridge = StdioServerParameters(
        command=str(Path(sys.executable).with_name("memory-admin")),
        args=[each.replace("CUSTOMER_ID", "김하늘") for each in server["args"]],
        env=server["env"] | own | {"PYTHONPATH": os.fspath(ROOT)},
    )

    async def session():
        async with Client(bridge, mode=mode) as client:
            assert "forget" in [tool.name for tool in (await client.list_tools()).tools]
            await client.call_tool("remember", {"content": "서울에 살아요"})
            recalled = await client.call_tool("recall", {})
            fact = int(re.search(r"\[id (\d+)\].*서울", recalled.content[0].text)[1])
            await client.call_tool("update", {"id": fact, "content": "부산에 살아요"})
            assert (await client.call_tool("forget", {"id": fact + 1})).is_error
            with pytest.raises(MCPError, match="no tool") as raised:
                await client.call_tool("dream", {})
            assert raised.value.code == types.INVALID_PARAMS

    finish(session())
    assert api.contents(scope={"customer": "김하늘"}) == ["부산에 살아요"]


def test_a_failure_names_its_cause(live_server, transactional_db, admin_key):
    async def ask(url, key):
        headers = {"Authorization": f"Bearer {key}"}
        async with httpx.AsyncClient(base_url=url, headers=headers, trust_env=False) as http:
            await forward(http, "tools/list", {})

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for url, key, cause in (
            (live_server.url, admin_key, "takes an agent's key"),
            (live_server.url, "ma_unknown", "refused the call"),
            (f"{live_server.url}/elsewhere", admin_key, "Check MEMORY_ADMIN_URL"),
            (f"http://127.0.0.1:{closed.getsockname()[1]}", admin_key, "did not answer"),
        ):
            with pytest.raises(MCPError, match=cause):
                finish(ask(url, key))


def test_the_manual_has_the_consoles_snippets():
    blocks = re.findall(r"```json\n(.*?)```", (ROOT / "docs/mcp.md").read_text(), re.DOTALL)
    assert [json.loads(block) for block in blocks] == [
        each.settings for each in snippets("http://127.0.0.1:8000")
    ]
