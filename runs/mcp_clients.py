"""What each MCP client's configuration file needs, to reach this server."""

import json
from typing import Any, NamedTuple


class Snippet(NamedTuple):
    client: str
    file: str
    settings: dict[str, Any]


def snippets(url: str) -> list[Snippet]:
    """`url` is the server's own, with no slash at its end."""
    endpoint = f"{url}/mcp"
    headers = {"Authorization": "Bearer KEY", "X-Memory-Scope": "customer=CUSTOMER_ID"}
    http = {"type": "http", "url": endpoint, "headers": headers}
    bridge = {
        "command": "/path/to/memory-admin",
        "args": ["mcp", "--scope", json.dumps({"customer": "CUSTOMER_ID"})],
        "env": {"MEMORY_ADMIN_URL": url, "MEMORY_ADMIN_KEY": "KEY"},
    }
    return [
        Snippet(client, file, {section: {"memory": server}})
        for client, file, section, server in (
            ("Claude Code", ".mcp.json", "mcpServers", http),
            ("Claude Desktop", "claude_desktop_config.json", "mcpServers", bridge),
            ("Cursor", ".cursor/mcp.json", "mcpServers", {"url": endpoint, "headers": headers}),
            ("VS Code", ".vscode/mcp.json", "servers", http),
            ("Gemini CLI", ".gemini/settings.json", "mcpServers", {"httpUrl": endpoint, "headers": headers}),
        )
    ]
