import json

import click

from memory_admin.cli import options
from memory_admin.cli.client import Json, find_server


@click.command()
@options.own_scope
@click.option("--run", metavar="ID", help="The run whose scope and trace the calls take.")
def mcp(scope: Json | None, run: str | None) -> None:
    """Serve an agent's tools over stdio, for an MCP client. MEMORY_ADMIN_KEY is the agent's key."""
    from memory_admin.cli.bridge import serve  # noqa: PLC0415 (the SDK takes most of a second to import)

    url, key, is_local = find_server()
    given = {"X-Memory-Scope": scope, "X-Memory-Run": run}
    headers = {name: json.dumps(value) for name, value in given.items() if value is not None}
    serve(url, headers | {"Authorization": f"Bearer {key}"}, trust_env=not is_local)
