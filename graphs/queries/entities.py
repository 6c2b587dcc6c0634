import re
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from django.db.models import Min, Q
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from facts.models import Fact
from facts.queries.facts import as_json, write_json
from graphs import names
from graphs.models import Entity
from graphs.queries.likeness import named_alike
from graphs.queries.visibility import MAX_ROWS, Visibility
from spaces.errors import Conflict, NotFound

SHOWN = 20
DEGREE_UP_TO = 1_000
MAX_WORDS = 8


def brief(entity: Entity) -> dict[str, str]:
    return {"entity": entity.entity, "type": entity.type, "name": entity.name}


def matching(visibility: Visibility, key: str, type_: str, lookup: str, limit: int) -> list[list[str]]:
    """The nodes with this key, and those with this alias."""
    condition = {f"key__{lookup}": key}
    entities, aliases = visibility.entities.filter(**condition), visibility.aliases.filter(**condition)
    if type_:
        entities, aliases = entities.filter(type=type_), aliases.filter(entity__type=type_)
    return [
        list(entities.order_by("key", "node").distinct("key", "node").values_list("node", flat=True)[:limit]),
        list(aliases.order_by("key").values_list("entity__node", flat=True)[:limit]),
    ]


def with_words(words: list[str], written: str) -> Q:
    """That a key holds each word. Latin letters must start a word of the field `written`.

    So "ann" does not find Joanna, while 하늘 finds 김하늘, which is written without a space.
    """
    condition = Q()
    for word in map(names.fold, words[:MAX_WORDS]):
        condition &= Q(key__contains=word)
        if letters := re.match("[a-z]+", word):
            condition &= Q(**{f"{written}__iregex": f"(^|[^a-z]){letters[0]}"})
    return condition


def containing(visibility: Visibility, text: str, type_: str, limit: int) -> list[str]:
    """The nodes with every word of the text in their id, name or an alias, shortest first."""
    if not (words := text.split()):
        return []
    entities = visibility.entities.filter(with_words(words, "entity"))
    aliases = visibility.aliases.filter(with_words(words, "text"))
    if type_:
        entities, aliases = entities.filter(type=type_), aliases.filter(entity__type=type_)
    by_key, by_alias = (
        rows.values_list(node).annotate(length=Min(Length("key"))).order_by("length", node)[:limit]
        for rows, node in ((entities, "node"), (aliases, "entity__node"))
    )
    return [node for node, _length in sorted([*by_key, *by_alias], key=itemgetter(1))]


def readings(text: str, type_: str = "") -> list[tuple[str, str]]:
    """The types and keys that some text could mean: a name may itself hold a colon."""
    typed, key = names.split(names.fold(text))
    return ([(typed, key)] if key else []) + [(names.fold(type_), names.fold(text))]


def find(visibility: Visibility, text: str, type_: str = "", limit: int = SHOWN) -> list[Entity]:
    """By id, name or alias: exact matches, those that start so, then by any word. Failing all, by meaning."""
    nodes: dict[str, None] = {}
    for lookup in ("exact", "startswith"):
        for kind, key in readings(text, type_):
            if len(nodes) < limit:
                nodes |= dict.fromkeys(
                    node for found in matching(visibility, key, kind, lookup, limit) for node in found
                )
    typed, key = names.split(text)
    # No index finds a word, so an id that has been found is not looked for again.
    if len(nodes) < limit and not (nodes and key):
        nodes |= dict.fromkeys(
            containing(visibility, key, names.fold(typed), limit)
            or containing(visibility, text, names.fold(type_), limit)
        )
    if not nodes and text.strip():
        return named_alike(visibility, text, names.fold(type_))[:limit]
    faces = visibility.faces(nodes)
    return [faces[node] for node in nodes if node in faces][:limit]


def node_named(visibility: Visibility, text: str) -> str:
    """The one node that an id, name or alias stands for."""
    for type_, key in readings(text):
        by_key, by_alias = matching(visibility, key, type_, "exact", SHOWN)
        if type_ and by_key:
            # One scope may have merged this id away while others have not.
            return f"{type_}:{key}" if f"{type_}:{key}" in by_key else by_key[0]
        if len(nodes := {*by_key, *by_alias}) == 1:
            return nodes.pop()
        if nodes:
            choices = ", ".join(sorted(face.entity for face in visibility.faces(nodes).values()))
            raise Conflict(
                _("“%(text)s” could be any of %(choices)s. Give its id.") % {"text": text, "choices": choices}
            )
    raise NotFound(_("There is no entity “%s”.") % text)


@dataclass
class Details:
    face: Entity
    rows: list[Entity]
    aliases: list[str]
    facts: list[Fact]
    degree: int

    @property
    def attributes(self) -> dict[str, Any]:
        """The survivor's own values hold over those of what was merged into it."""
        rows = sorted(self.rows, key=lambda row: (row == self.face, row.merged_into_id is None))
        return {name: value for row in rows for name, value in row.attributes.items()}

    @property
    def members(self) -> list[Entity]:
        return list({row.handle: row for row in self.rows if row.merged_into_id}.values())


def details(visibility: Visibility, node: str) -> Details:
    rows = list(visibility.rows.filter(node=node).select_related("scope").order_by("id")[:MAX_ROWS])
    face = visibility.faces([node]).get(node)
    if face is None or not rows:
        raise NotFound(_("“%s” was merged, excluded or erased meanwhile.") % node)
    aliases = (
        visibility.aliases.filter(entity__in=rows)
        .order_by("id")
        .values_list("text", flat=True)[:DEGREE_UP_TO]
    )
    edges = visibility.edges.filter(Q(subject__in=rows) | Q(object__in=rows)).order_by("-fact_id")
    ids = list(edges.values_list("fact_id", flat=True)[:DEGREE_UP_TO])
    facts = Fact.objects.filter(id__in=ids[:SHOWN]).select_related("scope", "wording__actor").order_by("-id")
    others = [text for text in dict.fromkeys([*aliases, *(row.name for row in rows)]) if text != face.name]
    return Details(face, rows, others, list(facts), len(ids))


def details_json(found: Details) -> dict[str, Any]:
    return brief(found.face) | {
        "created_at": min(row.created_at for row in found.rows),
        "scopes": list({row.scope_id: row.scope.labels for row in found.rows}.values())[:SHOWN],
        "aliases": found.aliases,
        "attributes": found.attributes,
        "members": [brief(member) for member in found.members],
        "facts": [as_json(fact) | {"source": write_json(fact.wording)} for fact in found.facts],
        "degree": found.degree,
        "degree_is_capped": found.degree == DEGREE_UP_TO,
    }
