"""Walks take one indexed query a step, and are bounded in depth, size and time."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import OperationalError, connection, transaction
from psycopg.errors import QueryCanceled

from graphs import names
from graphs.queries.visibility import MAX_ROWS, Visibility

MAX_STEPS = 6
EDGES_PER_STEP = 10_000
MILLISECONDS_PER_QUERY = 1_000


class Hop(NamedTuple):
    """An edge, in the direction in which it was walked."""

    source: str
    relationship: str
    target: str
    fact: int
    backwards: bool


@dataclass
class Walk:
    routes: dict[str, list[Hop]] = field(default_factory=dict)  # How each node was reached.
    truncated: bool = False


@contextmanager
def bounded(walk: Walk) -> Iterator[None]:
    """A query that takes too long ends the walk, which says that it was cut."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL statement_timeout = %s", [MILLISECONDS_PER_QUERY])
            yield
            cursor.execute("SET LOCAL statement_timeout TO DEFAULT")
    except OperationalError as error:
        if not isinstance(error.__cause__, QueryCanceled):
            raise
        walk.routes, walk.truncated = {}, True


def hops(
    visibility: Visibility,
    rows: list[int],
    backwards: bool,
    relationship: str = "",
    limit: int = EDGES_PER_STEP,
) -> list[Hop]:
    near, far = ("object", "subject") if backwards else ("subject", "object")
    edges = visibility.edges.filter(**{f"{near}_id__in": rows})
    if relationship:
        edges = edges.filter(relationship=relationship)
    found = edges.values_list(f"{near}__node", "relationship", f"{far}__node", "fact_id")[:limit]
    return sorted((Hop._make((*row, backwards)) for row in found), key=lambda hop: hop.fact)


def step(
    visibility: Visibility,
    walk: Walk,
    nodes: Collection[str],
    directions: Sequence[bool],
    relationship: str = "",
) -> list[Hop]:
    rows = visibility.row_ids(nodes)
    found = [hops(visibility, rows, backwards, relationship) for backwards in directions]
    walk.truncated |= len(rows) == MAX_ROWS or any(len(each) == EDGES_PER_STEP for each in found)
    return [hop for each in found for hop in each]


def traverse(visibility: Visibility, start: str, path: Sequence[str], limit: int) -> Walk:
    """Every node at the end of the path. `^name` walks a relationship backwards."""
    walk = Walk({start: []})
    with bounded(walk):
        for name in map(str.strip, path):
            reached: dict[str, list[Hop]] = {}
            relationship = names.relationship(name.removeprefix("^"))
            for hop in step(visibility, walk, walk.routes, [name.startswith("^")], relationship):
                reached.setdefault(hop.target, [*walk.routes.get(hop.source, []), hop])
            walk.routes = reached
    walk.truncated |= len(walk.routes) > limit
    walk.routes = dict(list(walk.routes.items())[:limit])
    return walk


def shortest_path(visibility: Visibility, start: str, end: str, max_steps: int = MAX_STEPS) -> Walk:
    """Searches from both ends, along edges in either direction. `routes` holds `end` if there is a path."""
    walk = Walk()
    seen: list[dict[str, list[Hop]]] = [{start: []}, {end: []}]
    frontiers = [[start], [end]]
    with bounded(walk):
        for _step in range(max_steps):
            if seen[0].keys() & seen[1].keys() or not all(frontiers):
                break
            side = int(len(frontiers[1]) < len(frontiers[0]))
            found, frontiers[side] = step(visibility, walk, frontiers[side], [False, True]), []
            for hop in found:
                if hop.target not in seen[side] and hop.source in seen[side]:
                    seen[side][hop.target] = [*seen[side][hop.source], hop]
                    frontiers[side].append(hop.target)
    routes = [
        seen[0][node] + [turned(hop) for hop in reversed(seen[1][node])]
        for node in seen[0]
        if node in seen[1]
    ]
    if routes:
        return Walk({end: min(routes, key=len)})
    return Walk(truncated=walk.truncated or all(frontiers))


def turned(hop: Hop) -> Hop:
    return Hop(hop.target, hop.relationship, hop.source, hop.fact, not hop.backwards)
