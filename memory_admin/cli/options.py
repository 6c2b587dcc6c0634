"""Options that several commands share."""

import json
from typing import Any

import click

from memory_admin.cli.client import Failure


class JsonObject(click.ParamType):
    name = "json"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> dict[str, Any]:
        try:
            parsed = json.loads(value)
        except ValueError:
            parsed = None
        if not isinstance(parsed, dict):
            option = param.opts[0] if param else "The value"
            example = '\'{"user": "alice"}\''
            raise Failure(f"{option} must be a JSON object, quoted as in {example}, but is: {value}")
        return parsed


JSON_OBJECT = JsonObject()

space = click.option("--space", required=True, metavar="SLUG", help="The space.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
content = click.option("--content", required=True, help="The fact's text.")
summary = click.option("--summary", help="One line to show in lists.")
kind = click.option("--kind", help="The kind of fact, such as preference or event.")
importance = click.option("--importance", type=float, help="From 0 to 1.")
metadata = click.option("--metadata", type=JSON_OBJECT, help="Free keys and values.")
scope_filter = click.option("--scope", type=JSON_OBJECT, help="Only facts whose scope contains this.")
own_scope = click.option("--scope", type=JSON_OBJECT, help="With an agent's key, the scope that it acts in.")
