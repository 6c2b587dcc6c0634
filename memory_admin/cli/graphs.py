from operator import itemgetter
from typing import Any

import click

from memory_admin.cli import options, output
from memory_admin.cli.client import Json, connect
from memory_admin_client import path

ENTITY: output.Columns = {"Entity": itemgetter("entity"), "Name": itemgetter("name")}
STEP: output.Columns = {
    name.title(): itemgetter(name) for name in ("subject", "relationship", "object", "fact")
}
scope = click.option("--scope", type=options.JSON_OBJECT, help="Work within this scope.")


def common(command: Any) -> Any:
    return options.space(scope(options.as_json(command)))


def post(space: str, *parts: str, **body: Any) -> Json:
    return connect().call("POST", path("spaces", space, *parts), body)


def warn_if_cut(answer: Json) -> None:
    if answer["truncated"]:
        output.say("The walk reached a limit, so there may be more.", err=True)


@click.group()
def graph() -> None:
    """Write, walk and merge entities."""


@graph.command()
@click.argument("subject")
@click.argument("relationship")
@click.argument("object")
@common
def add(space: str, scope: Json | None, as_json: bool, **triple: str) -> None:
    """Write a triple, such as: order:42 belongs_to customer:alice."""
    (fact,) = post(space, "triples", scope=scope, triples=[triple])["items"]
    output.report(fact, f"Fact {fact['id']}: {fact['outcome']}.", as_json)


@graph.command()
@click.argument("q", metavar="TEXT")
@click.option("--type", help="Only entities of this type.")
@common
def find(space: str, as_json: bool, **query: Any) -> None:
    """Find entities by id, name or alias."""
    found = connect().call("GET", path("spaces", space, "entities"), query=query)
    output.show([found["items"]], ENTITY, as_json, empty="No entity matches.")


@graph.command()
@click.argument("entity")
@click.option("--relationship", help="Only this one; ^name for incoming edges.")
@common
def neighbours(space: str, as_json: bool, **query: Any) -> None:
    """List an entity's edges."""
    columns: output.Columns = {
        "Direction": itemgetter("direction"),
        "Relationship": itemgetter("relationship"),
        **ENTITY,
    }
    output.show(
        connect().pages(path("spaces", space, "neighbours"), query),
        columns,
        as_json,
        empty="It has no edges.",
    )


@graph.command()
@click.argument("start")
@click.argument("relationships", nargs=-1, required=True)
@click.option("--limit", type=int, help="At most this many entities.")
@common
def traverse(space: str, relationships: tuple[str, ...], as_json: bool, **body: Any) -> None:
    """Follow relationships from an entity. ^name walks backwards."""
    walk = post(space, "traverse", path=relationships, **body)
    output.show([walk["items"]], ENTITY, as_json, empty="The walk ends nowhere.")
    warn_if_cut(walk)


@graph.command("path")
@click.argument("start")
@click.argument("end")
@common
def shortest_path(space: str, as_json: bool, **body: Any) -> None:
    """Find a shortest path between two entities."""
    found = post(space, "path", **body)
    output.show([found["steps"]], STEP, as_json, empty="There is no path.")
    warn_if_cut(found)


@graph.command()
@click.argument("entities", nargs=-1, required=True)
@click.option("--into", required=True, help="The entity that survives.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@common
def merge(space: str, as_json: bool, **body: Any) -> None:
    """Merge entities into one."""
    merged = post(space, "entities", "merge", **body)
    verb = "Would merge" if body["dry_run"] else "Merged"
    output.report(
        merged,
        f"{verb} {', '.join(merged['entities'])} into {body['into']}; edges moved: {merged['edges']}.",
        as_json,
    )


@graph.command()
@click.argument("entities", nargs=-1, required=True)
@common
def unmerge(space: str, as_json: bool, **body: Any) -> None:
    """Let merged entities stand alone again."""
    output.report(post(space, "entities", "unmerge", **body), "Unmerged.", as_json)


@graph.command()
@click.argument("entities", nargs=-1, required=True)
@common
def exclude(space: str, as_json: bool, **body: Any) -> None:
    """Exclude entities, with the edges that --scope shows."""
    answer = post(space, "graph", "exclude", **body)
    kept = f" Still in use beyond this scope: {', '.join(answer['kept'])}." if answer["kept"] else ""
    output.report(answer, f"Excluded.{kept}", as_json)
