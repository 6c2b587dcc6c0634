from typing import Any

from django.db.models import Q

from graphs import names
from graphs.models import Edge
from graphs.queries.entities import brief
from graphs.queries.visibility import Visibility
from spaces.paging import Page, paginate


def neighbours(
    visibility: Visibility, node: str, relationship: str, cursor: str | None, limit: int
) -> Page[dict[str, Any]]:
    """One item an edge, newest first. `^name` asks for incoming edges only, and `name` for outgoing."""
    rows = visibility.row_ids([node])
    outgoing, incoming = Q(subject_id__in=rows), Q(object_id__in=rows)
    edges = visibility.edges.select_related("subject", "object")
    if relationship := relationship.strip():
        direction = incoming if relationship.startswith("^") else outgoing
        edges = edges.filter(direction, relationship=names.relationship(relationship.removeprefix("^")))
    page = paginate(edges.filter(outgoing | incoming), cursor, limit, ["-fact_id"])
    faces = visibility.faces({end.node for edge in page.items for end in (edge.subject, edge.object)})

    def as_json(edge: Edge) -> dict[str, Any]:
        direction, other = ("out", edge.object) if edge.subject.node == node else ("in", edge.subject)
        how = {"relationship": edge.relationship, "direction": direction, "fact": edge.fact_id}
        return brief(faces.get(other.node, other)) | how

    return page.map(as_json)
