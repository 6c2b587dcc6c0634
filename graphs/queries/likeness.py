"""Finds entities by what their names mean, so that a name in another language finds them too."""

import re
from collections import defaultdict
from itertools import combinations

from facts.embedding.embedders import unrelated_cosine
from facts.models import Fact, Handling
from facts.search.area import Area
from facts.search.nearest import nearest
from facts.vectors import vectors_for
from graphs.models import Entity
from graphs.names import fold
from graphs.queries.visibility import Visibility

NEAREST_TRIPLES = 20
NAMES_EACH = 6
ALIKE = 0.5  # On the scale from unrelated, 0, to the same, 1.


def named_alike(visibility: Visibility, text: str, type_: str = "") -> list[Entity]:
    """Shortlists the ends of the nearest triples and the text's abbreviations, then compares their names."""
    space, triples = visibility.space, Fact.objects.live().filter(handling=Handling.LITERAL)
    if visibility.scope_ids is None:
        area = Area.everywhere(space, triples)
    else:
        area = Area.of(space, triples, list(space.scopes.filter(id__in=visibility.scope_ids)))
    (vector,) = vectors_for(space, space.indexed_model, [visibility.mask(text)], as_query=True)
    edges = visibility.edges.filter(
        fact_id__in=[row[0] for row in nearest(area, vector, NEAREST_TRIPLES, "fact_id")]
    )
    nodes = {node for ends in edges.values_list("subject__node", "object__node") for node in ends}
    short = abbreviations(text)
    nodes.update(visibility.entities.filter(key__in=short).values_list("node", flat=True)[:NEAREST_TRIPLES])
    nodes.update(
        visibility.aliases.filter(key__in=short).values_list("entity__node", flat=True)[:NEAREST_TRIPLES]
    )
    faces = visibility.faces(nodes)
    names = defaultdict(list, {node: [face.name] for node, face in faces.items() if type_ in ("", face.type)})
    for node, alias in (
        visibility.aliases.filter(entity__in=visibility.row_ids(names))
        .order_by("id")
        .values_list("entity__node", "text")
    ):
        names[node].append(alias)
    pairs = [(node, name) for node, each in names.items() for name in each[:NAMES_EACH]]
    if not pairs:
        return []
    cosines = vectors_for(space, space.indexed_model, [name for _node, name in pairs]) @ vector
    floor = 1 - (1 - ALIKE) * (1 - unrelated_cosine(space.indexed_model))
    ranked = sorted(zip(cosines.tolist(), pairs, strict=True), reverse=True)
    return [
        faces[node] for node in dict.fromkeys(node for cosine, (node, _name) in ranked if cosine >= floor)
    ]


def abbreviations(text: str) -> list[str]:
    """Korean shortens a name by dropping syllables: 고려대학교 becomes 고대."""
    name = fold(text)
    if not re.fullmatch("[가-힣]{3,8}", name):
        return []
    return ["".join(kept) for length in range(2, len(name)) for kept in combinations(name, length)]
