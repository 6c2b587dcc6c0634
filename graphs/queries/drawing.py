"""What the Graph tab draws. The work is bounded, whatever the size of the graph."""

import json
from collections import defaultdict, deque
from collections.abc import Collection, Iterable
from typing import Any

from django.utils.crypto import salted_hmac

from graphs import names
from graphs.models import Entity
from graphs.queries.entities import brief
from graphs.queries.visibility import Visibility

WHOLE_UP_TO = 80
OPENING_NODES = 40
OPENING_FAN_OUT = 10
SAMPLED_EDGES = 1_500
MAX_EDGES = 1_500
COUNTED_UP_TO = 10_000


def drawing(visibility: Visibility, entities: Collection[str] | None) -> dict[str, Any]:
    """The given entities, or else the opening view, with the edges among them."""
    total, is_estimate = count_nodes(visibility)
    if entities is not None:
        typed = {names.fold(entity) for entity in entities}
        rows = visibility.entities.filter(
            key__in={names.split(handle)[1] for handle in typed}, handle__in=typed
        )
        nodes = set(rows.values_list("node", flat=True).distinct())
    elif total <= WHOLE_UP_TO:
        nodes = set(visibility.entities.values_list("node", flat=True))
    else:
        nodes = readable_part(visibility)
    faces, ids = visibility.faces(nodes), visibility.row_ids(nodes)
    among = visibility.edges.filter(subject_id__in=ids, object_id__in=ids)
    found = list(among.values_list("subject__node", "relationship", "object__node", "fact_id")[:MAX_EDGES])
    facts = defaultdict(list)
    for subject, relationship, object_, fact in found:
        if subject in faces and object_ in faces:
            facts[faces[subject].entity, relationship, faces[object_].entity].append(fact)
    return {
        "nodes": [brief(face) | {"token": token(face)} for face in faces.values()],
        "edges": [
            {"subject": subject, "relationship": relationship, "object": object_, "facts": sorted(each)}
            for (subject, relationship, object_), each in sorted(facts.items())
        ],
        "total": max(total, len(faces)),
        "total_is_estimate": is_estimate,
        "truncated": len(found) == MAX_EDGES or len(faces) < total,
    }


def token(face: Entity) -> str:
    """What a browser may keep of a node. Erasure cannot reach there, so it must not reveal the id."""
    return salted_hmac("graph node", f"{face.space_id}:{face.node}", algorithm="sha256").hexdigest()[:16]


def count_nodes(visibility: Visibility) -> tuple[int, bool]:
    """Postgres's own estimate, where counting would take longer than drawing."""
    estimate = json.loads(visibility.rows.explain(format="json"))[0]["Plan"]["Plan Rows"]
    if estimate > COUNTED_UP_TO:
        return round(estimate, -3), True
    return visibility.entities.values("node").distinct().count(), False


def readable_part(visibility: Visibility) -> set[str]:
    """Spreads out from the busiest of the newest entities, taking a few neighbours from each."""
    newest = visibility.edges.order_by("-fact_id").values_list("subject__node", "object__node")[
        :SAMPLED_EDGES
    ]
    around: dict[str, dict[str, None]] = defaultdict(dict)
    for subject, object_ in newest:
        around[subject][object_] = around[object_][subject] = None
    if not around:
        return set(visibility.entities.order_by("-id").values_list("node", flat=True)[:OPENING_NODES])

    def busiest(nodes: Iterable[str]) -> list[str]:
        return sorted(nodes, key=lambda node: -len(around[node]))

    chosen: set[str] = set()
    for seed in busiest(around):
        queue = deque([seed])
        while queue and len(chosen) < OPENING_NODES:
            if (node := queue.popleft()) not in chosen:
                chosen.add(node)
                queue.extend([other for other in around[node] if other not in chosen][:OPENING_FAN_OUT])
    return chosen
