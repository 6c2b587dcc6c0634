"""An MCP server on stdio that passes each call to /mcp. It keeps no session, so it outlives a restart there."""

import asyncio
from typing import Any

import httpx
from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from memory_admin.cli.client import Failure

# Reading waits long because the first write may have to download the embedding model.
TIMEOUT = httpx.Timeout(600, connect=10)


async def forward(http: httpx.AsyncClient, method: str, params: dict[str, Any]) -> Any:
    """The server's result. It is asked once, since a write whose answer was lost may have been made."""
    try:
        response = await http.post(
            "mcp", json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        )
        answer = response.json()
    except httpx.HTTPError as error:
        message = f"Memory Admin at {http.base_url} did not answer ({error or type(error).__name__})."
        raise MCPError(types.INTERNAL_ERROR, message) from error
    except ValueError:
        answer = None
    match answer:
        case {"result": result}:
            return result
        case {"error": {"code": int(code), "message": str(message)}}:
            raise MCPError(code, message)
        case {"detail": detail}:
            raise MCPError(types.INTERNAL_ERROR, f"Memory Admin refused the call: {detail}")
    message = f"{http.base_url} answered {response.status_code}, and not as MCP does. Check MEMORY_ADMIN_URL."
    raise MCPError(types.INTERNAL_ERROR, message)


async def relay(http: httpx.AsyncClient) -> None:
    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult.model_validate(await forward(http, "tools/list", {}))

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        call = {"name": params.name, "arguments": params.arguments or {}}
        return types.CallToolResult.model_validate(await forward(http, "tools/call", call))

    server = Server("memory-admin", on_list_tools=list_tools, on_call_tool=call_tool)
    async with http, stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def serve(url: str, headers: dict[str, str], trust_env: bool) -> None:
    headers = headers | {"Accept": "application/json, text/event-stream"}
    try:
        http = httpx.AsyncClient(base_url=url, headers=headers, timeout=TIMEOUT, trust_env=trust_env)
    except httpx.InvalidURL as error:
        raise Failure(f"MEMORY_ADMIN_URL is not an address: {error}") from error
    asyncio.run(relay(http))
