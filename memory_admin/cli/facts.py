from operator import itemgetter
from typing import Any

import click

from memory_admin.cli import options, output
from memory_admin.cli.client import Json, connect
from memory_admin.cli.spaces import hint_if_missing
from memory_admin_client import path

LIST_COLUMNS: output.Columns = {
    "ID": itemgetter("id"),
    "Kind": itemgetter("kind"),
    "State": itemgetter("state"),
    "Scope": lambda fact: output.pairs(fact["scope"]) or "shared",
    "Written": lambda fact: f"×{fact['times_written']}",
    "Content": itemgetter("content"),
}
RECALL_COLUMNS: output.Columns = {
    "Score": lambda fact: f"{fact['score']:.3f}",
    **{heading: LIST_COLUMNS[heading] for heading in ("ID", "Kind", "Scope", "Content")},
}


@click.command()
@options.space
@options.content
@click.option("--scope", type=options.JSON_OBJECT, help="Whose fact it is. Without this, it is shared.")
@options.summary
@options.kind
@options.importance
@options.metadata
@click.option("--ttl-seconds", "--ttl", type=int, help="Expire after this many seconds.")
@click.option("--observed-at", metavar="TIME", help="When it was observed, in ISO 8601.")
@click.option("--key", help="What the fact is about, such as home_city.")
@click.option("--run", help="The run that it came from.")
@options.as_json
def write(space: str, as_json: bool, **fields: Any) -> None:
    """Write one fact."""
    with hint_if_missing(space):
        fact = connect().call("POST", path("spaces", space, "facts"), fields)
    output.report(fact, f"Fact {fact['id']}: {fact['outcome']}.", as_json)


@click.command()
@click.argument("words", nargs=-1, metavar="[QUERY]")
@options.space
@click.option("--query", help="The query, as an option.")
@click.option("--scope", type=options.JSON_OBJECT, help="Read as this scope. Without it, only shared facts.")
@click.option("--limit", type=int, help="At most this many facts.")
@click.option("--preset", help="A retrieval preset, such as recent.")
@click.option("--run", help="The run that is asking.")
@options.as_json
def recall(words: tuple[str, ...], space: str, query: str | None, as_json: bool, **fields: Any) -> None:
    """Find the facts that best answer a query."""
    if words and query:
        raise click.UsageError("Give the query once: as an argument or with --query.")
    body = {"query": " ".join(words) or query, **fields}
    answer = connect().call("POST", path("spaces", space, "recall"), body)
    hint = "" if fields["scope"] else " Without --scope, only shared facts are searched."
    output.show([answer["items"]], RECALL_COLUMNS, as_json, empty=f"Nothing was recalled.{hint}")


@click.command("list")
@options.space
@options.scope_filter
@click.option("--state", help="Such as excluded, expired or all.  [default: live]")
@options.kind
@click.option("-q", "--query", "q", help="Search: the best 200 matches, best first.")
@click.option("--limit", type=click.IntRange(min=1), help="Stop after this many.  [default: all]")
@options.as_json
def list_facts(space: str, limit: int | None, as_json: bool, **filters: Any) -> None:
    """List the facts of a space."""
    pages = connect().pages(path("spaces", space, "facts"), filters, limit)
    output.show(pages, LIST_COLUMNS, as_json, empty="No facts match.")


@click.command()
@click.argument("fact_id", metavar="ID")
@options.space
@options.own_scope
@options.as_json
def exclude(fact_id: str, space: str, scope: Json | None, as_json: bool) -> None:
    """Keep a fact from reaching agents."""
    fact = connect().call("DELETE", path("spaces", space, "facts", fact_id), query={"scope": scope})
    output.report(fact, f"Fact {fact['id']}: excluded.", as_json)


@click.command()
@click.argument("fact_id", metavar="ID")
@options.space
@options.content
@options.summary
@options.kind
@options.importance
@options.metadata
@options.own_scope
@options.as_json
def replace(fact_id: str, space: str, scope: Json | None, as_json: bool, **fields: Any) -> None:
    """Replace a fact's text, and keep the old in its history."""
    fact = connect().call("PUT", path("spaces", space, "facts", fact_id), fields, {"scope": scope})
    output.report(fact, f"Fact {fact['id']}: replaced.", as_json)


@click.command()
@options.space
@options.scope_filter
@options.kind
@click.option("--metadata", type=options.JSON_OBJECT, help="Only facts whose metadata contains this.")
@click.option("--before", metavar="TIME", help="Only facts observed before this time, in ISO 8601.")
@click.option("--dry-run", is_flag=True, help="Count them, and change nothing.")
@options.as_json
def expire(space: str, as_json: bool, **fields: Any) -> None:
    """Expire every fact that meets the conditions."""
    answer = connect().call("POST", path("spaces", space, "expire"), fields)
    verb = "Would expire" if fields["dry_run"] else "Expired"
    noun = "fact" if answer["count"] == 1 else "facts"
    output.report(answer, f"{verb} {answer['count']:,} {noun}.", as_json)
