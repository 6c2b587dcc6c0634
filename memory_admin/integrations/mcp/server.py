"""The SDK's stateless server, made for one request, so that any web process can answer any call."""

import json
from typing import Any

import httpx
from asgiref.sync import sync_to_async
from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from runs import tools
from spaces.errors import Refused


def server_for(caller: tools.Caller) -> Server[Any]:
    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        offered = await sync_to_async(tools.tools_of)(caller.agent)
        described = [
            types.Tool(
                name=tool.name, description=tool.description, input_schema=tool.arguments.model_json_schema()
            )
            for tool in offered
        ]
        return types.ListToolsResult(tools=described)

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            result = await sync_to_async(tools.call)(caller, params.name, params.arguments or {})
        except tools.UnknownTool as error:
            raise MCPError(types.INVALID_PARAMS, str(error)) from None
        except Refused as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
        text = result["text"] if params.name == tools.RECALL.name else json.dumps(result, ensure_ascii=False)
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=result)

    return Server("memory-admin", on_list_tools=list_tools, on_call_tool=call_tool)


async def answer(caller: tools.Caller, headers: dict[str, str], body: bytes) -> httpx.Response:
    """Hands the request to the SDK's ASGI app inside this process."""
    sessions = StreamableHTTPSessionManager(server_for(caller), json_response=True, stateless=True)
    transport = httpx.ASGITransport(sessions.handle_request)
    async with sessions.run():
        response = await transport.handle_async_request(
            httpx.Request("POST", "http://localhost/mcp", headers=headers, content=body)
        )
        await response.aread()
    return response
