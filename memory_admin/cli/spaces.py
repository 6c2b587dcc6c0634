import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

import click

from memory_admin.cli import options, output
from memory_admin.cli.client import Failure, NotFound, connect

COLUMNS: output.Columns = {"Slug": itemgetter("slug"), "Form": itemgetter("form"), "Name": itemgetter("name")}


@click.command("spaces")
@options.as_json
def list_spaces(as_json: bool) -> None:
    """List the spaces that the key can see."""
    empty = "There are no spaces. Create one with `memory-admin create-space SLUG`."
    output.show(connect().pages("spaces"), COLUMNS, as_json, empty=empty)


@click.command("create-space")
@click.argument("slug")
@click.option("--name", help="The name that people see.")
@click.option("--form", help="The index form.  [default: vector]")
@options.as_json
def create_space(as_json: bool, **fields: Any) -> None:
    """Create a space."""
    space = connect().call("POST", "spaces", fields)
    output.report(space if as_json else {}, f"Created the space {space['slug']}.", as_json)


@contextmanager
def hint_if_missing(space: str) -> Iterator[None]:
    try:
        yield
    except NotFound as error:
        command = f"memory-admin create-space {shlex.quote(space)}"
        raise Failure(f"{error.message} If the space is new, create it with `{command}`.") from error
