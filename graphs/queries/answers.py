"""Walks as JSON, for the API and for agents' tools."""

from collections.abc import Sequence
from typing import Any

from graphs.models import Entity
from graphs.queries import walks
from graphs.queries.entities import brief, node_named
from graphs.queries.visibility import Visibility
from graphs.queries.walks import Hop, Walk


def faces_on(visibility: Visibility, walk: Walk) -> dict[str, Entity]:
    ends = (end for route in walk.routes.values() for hop in route for end in (hop.source, hop.target))
    return visibility.faces({*walk.routes, *ends})


def step_json(hop: Hop, faces: dict[str, Entity]) -> dict[str, Any]:
    ends = [faces[node].entity if node in faces else node for node in (hop.source, hop.target)]
    subject, object_ = reversed(ends) if hop.backwards else ends
    return {"subject": subject, "relationship": hop.relationship, "object": object_, "fact": hop.fact}


def follow(visibility: Visibility, start: str, path: Sequence[str], limit: int) -> dict[str, Any]:
    walk = walks.traverse(visibility, node_named(visibility, start), path, limit)
    faces = faces_on(visibility, walk)
    items = [
        brief(faces[node]) | {"steps": [step_json(hop, faces) for hop in route]}
        for node, route in walk.routes.items()
        if node in faces
    ]
    return {"items": items, "truncated": walk.truncated}


def path_between(
    visibility: Visibility, start: str, end: str, max_steps: int = walks.MAX_STEPS
) -> dict[str, Any]:
    first, last = node_named(visibility, start), node_named(visibility, end)
    walk = walks.shortest_path(visibility, first, last, max_steps)
    faces, route = faces_on(visibility, walk), walk.routes.get(last, [])
    nodes = [first, *(hop.target for hop in route)] if walk.routes else []
    return {
        "found": bool(walk.routes),
        "truncated": walk.truncated,
        "entities": [faces[node].entity for node in nodes if node in faces],
        "steps": [step_json(hop, faces) for hop in route],
    }
