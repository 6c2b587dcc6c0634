from operator import itemgetter

import click

from memory_admin.cli import options, output
from memory_admin.cli.client import connect
from memory_admin_client import path

COLUMNS: output.Columns = {
    "Event": itemgetter("id"),
    "When": lambda event: output.local_time(event["created_at"]),
    "Actor": itemgetter("actor"),
    "Verb": itemgetter("verb"),
    "Detail": lambda event: output.pairs(event["detail"]),
}


@click.command()
@options.space
@click.option("--limit", type=click.IntRange(min=1), default=50, show_default=True, help="How many events.")
@options.as_json
def log(space: str, limit: int, as_json: bool) -> None:
    """Show what happened in a space, newest first."""
    pages = connect().pages(path("spaces", space, "events"), limit=limit)
    output.show(pages, COLUMNS, as_json, empty="Nothing has happened yet.")


@click.command()
@click.argument("event")
@options.as_json
def undo(event: str, as_json: bool) -> None:
    """Undo an event of the log."""
    answer = connect().call("POST", path("events", event, "undo"))
    output.report(answer if as_json else {}, f"Undid event {event}, as event {answer['event']}.", as_json)
