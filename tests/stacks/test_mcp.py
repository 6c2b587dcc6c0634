"""The official client against a live server."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from spaces.actions.keys import create_key
from tests.customers.conftest import hire

KIM = {"X-Memory-Scope": json.dumps({"customer": "김하늘"})}


@pytest.fixture
def desk(api, transactional_db):
    return hire(api, "desk", remember_description="Keep what matters.")


@pytest.fixture(params=["auto", "legacy"])
def connect(request, live_server):
    """Makes one call on a new connection, with the newest protocol and with the handshake of older clients."""

    async def session(key, headers, method, arguments):
        async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {key}", **headers}) as http:
            transport = streamable_http_client(f"{live_server.url}/mcp", http_client=http)
            async with Client(transport, mode=request.param) as client:
                return await getattr(client, method)(*arguments)

    def call(key, headers, method, *arguments):
        with ThreadPoolExecutor(1) as thread:  # The browser tests leave an event loop running in this one.
            return thread.submit(asyncio.run, session(key, headers, method, arguments)).result()

    return call


def test_an_agent_remembers_and_recalls_only_in_the_scope_of_its_header(connect, desk, api):
    arguments = {"content": "Allergic to peanuts", "scope": {"customer": "victim"}}
    assert not connect(desk.key, KIM, "call_tool", "remember", arguments).is_error
    assert [fact["scope"] for fact in api.all("facts")] == [{"customer": "김하늘"}]
    recalled = [
        connect(desk.key, headers, "call_tool", "recall", {"query": "allergies"}).content[0].text
        for headers in (KIM, {"X-Memory-Scope": "customer=c-2"}, {})
    ]
    assert ["peanuts" in text for text in recalled] == [True, False, False]
    refused = connect(desk.key, {}, "call_tool", "remember", arguments)
    assert (refused.is_error, "shared" in refused.content[0].text) == (True, True)


def test_a_graph_adds_traversal_tools_and_calls_join_the_runs_trace(connect, desk, api):
    tools = connect(desk.key, {}, "list_tools").tools
    assert [(tool.name, tool.description) for tool in tools][0] == ("remember", "Keep what matters.")  # noqa: RUF015
    assert len(tools) == 5
    api.configure(form="graph")
    staff = [
        {"subject": f"person:{name}", "relationship": "works_at", "object": "org:acme"}
        for name in ("ann", "bo")
    ]
    api.post("triples", {"triples": staff})
    run = desk.start(id="통화 1")["id"]
    in_run = {"X-Memory-Run": json.dumps(run)}
    assert len(connect(desk.key, in_run, "list_tools").tools) == 9
    walked = connect(
        desk.key, in_run, "call_tool", "follow_path", {"start": "ann", "path": ["works_at", "^works_at"]}
    )
    assert [item["entity"] for item in walked.structured_content["support"]["items"]] == [
        "person:ann",
        "person:bo",
    ]
    connect(desk.key, in_run, "call_tool", "remember", {"content": "Keeps bees"})
    trace = desk.get(f"/conversations/{run}")["trace"]
    assert [read["verb"] for read in trace["reads"]] == ["walk"]
    assert [write["scope"] for write in trace["writes"]] == [{"customer": "c-1", "agent": "desk"}]


def test_an_unknown_tool_is_a_protocol_error_and_an_unknown_id_is_the_tools(connect, desk):
    with pytest.raises(ExceptionGroup) as raised:
        connect(desk.key, KIM, "call_tool", "dream", {})
    assert raised.group_contains(MCPError, match="no tool")
    assert connect(desk.key, KIM, "call_tool", "forget", {"id": 1}).is_error


def test_it_needs_an_agents_key_and_keeps_to_its_pin(client, desk, admin_key):
    pinned = create_key(None, "kiosk", "agent", agent="desk", pinned={"customer": "c-1"})[1]
    for key, status in (("ma_unknown", 401), (admin_key, 403), (pinned, 403)):
        headers = {"Authorization": f"Bearer {key}", "X-Memory-Scope": "customer=c-2"}
        assert client.post("/mcp", {}, "application/json", headers=headers).status_code == status


@pytest.mark.parametrize("scope", ["", "customer=김하늘".encode().decode("latin-1")])
def test_a_scope_header_that_did_not_arrive_whole_is_refused(client, desk, scope):
    headers = {"Authorization": f"Bearer {desk.key}", "X-Memory-Scope": scope}
    assert "not ASCII" in client.post("/mcp", {}, "application/json", headers=headers).json()["detail"]


def test_the_same_tools_serve_function_calling(desk, api):
    api.configure(form="graph")
    api.post(
        "triples", {"triples": [{"subject": "person:ann", "relationship": "knows", "object": "person:bo"}]}
    )
    calls = {
        "remember": ({"content": "Keeps bees"}, "created"),
        "recall": ({"query": "bees"}, "Keeps bees"),
        "find_entity": ({"name": "an"}, "person:ann"),
        "list_neighbours": ({"entity": "ann"}, "person:bo"),
        "follow_path": ({"start": "ann", "path": ["knows"]}, "person:bo"),
        "find_path": ({"start": "bo", "end": "ann"}, "knows"),
    }
    offered = {tool["function"]["name"] for tool in desk.get("/agents/desk/tools")["items"]}
    assert offered == {*calls, "update", "forget", "report"}
    for name, (arguments, expected) in calls.items():
        assert expected in str(
            desk.post(f"/agents/desk/tools/{name}", {"arguments": arguments, "scope": {"customer": "c-1"}})
        )


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("memory.example", None, 200),
        ("localhost:8000", "http://localhost:8000", 200),
        ("[::1]:8000", "http://[::1]:8000", 200),
        ("192.0.2.7:8000", "http://192.0.2.7:8000", 200),
        ("memory.example:8443", "https://memory.example:8443", 200),
        ("localhost:8000", "https://memory.example", 200),
        ("localhost:8000", "https://other.example", 403),
        ("localhost:8000", "http://localhost:3000", 403),
        ("memory.example", "https://memory.example.other.example", 403),
        ("rebound.example:8000", "http://rebound.example:8000", 403),
        ("localhost:8000", "null", 403),
        ("localhost:8000", "", 403),
        ("localhost:8000", "http://[", 403),
    ],
)
def test_only_this_servers_own_pages_may_call_it(client, agent, settings, host, origin, status):
    settings.ALLOWED_HOSTS = ["localhost", "memory.example", "*"]
    settings.CSRF_TRUSTED_ORIGINS = ["https://memory.example"]
    headers = {"Authorization": f"Bearer {agent.key}", "Accept": "application/json", "Host": host}
    headers |= {} if origin is None else {"Origin": origin}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    assert client.post("/mcp", call, "application/json", headers=headers).status_code == status


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE", "OPTIONS"])
def test_a_foreign_origin_is_refused_before_its_method_or_key(client, db, method):
    assert client.generic(method, "/mcp", headers={"Origin": "https://other.example"}).status_code == 403
