"""Queues look-alike entities and ambiguous mentions for Review."""

from collections.abc import Iterable, Sequence

from django.db import connection

from facts.models import Review
from graphs import names
from graphs.actions.resolving import Directory
from graphs.models import Entity
from graphs.queries.visibility import included
from spaces import scopes
from spaces.journal import Journal

# Names that sort beside the entity's, in its own scope and the shared one: those that it could merge with.
BESIDE = """
    SELECT new.id, old.id, old.skeleton FROM graphs_entity new,
    LATERAL (SELECT DISTINCT unnest(ARRAY[new.scope_id, %(shared)s::bigint]) AS id) scope,
    LATERAL (
        (SELECT * FROM graphs_entity WHERE scope_id = scope.id AND type = new.type AND skeleton <= new.skeleton
         ORDER BY skeleton DESC LIMIT 4)
        UNION ALL
        (SELECT * FROM graphs_entity WHERE scope_id = scope.id AND type = new.type AND skeleton > new.skeleton
         ORDER BY skeleton LIMIT 2)
    ) old
    WHERE new.id = ANY(%(ids)s) AND old.node <> new.node
        AND (old.id < new.id OR old.id <> ALL(%(ids)s))
"""


def suggest(journal: Journal, directory: Directory, renamed: Iterable[Entity] = ()) -> None:
    for place, candidates in directory.ambiguous.items():
        queue(journal, Review.Reason.AMBIGUOUS, [*candidates[:2], directory.new[place]])
    unambiguous = (row for place, row in directory.new.items() if place not in directory.ambiguous)
    for pair in look_alikes(journal, {row.pk: row for row in (*unambiguous, *renamed)}):
        queue(journal, Review.Reason.LOOK_ALIKE, pair)


def look_alikes(journal: Journal, new: dict[int, Entity]) -> list[list[Entity]]:
    if not new:
        return []
    journal.flush()
    shared = journal.space.scopes.filter(digest=scopes.digest({})).values_list("id", flat=True).first()
    with connection.cursor() as cursor:
        cursor.execute(BESIDE, {"ids": list(new), "shared": shared})
        similar = [
            (pk, other) for pk, other, skeleton in cursor if names.look_alike(new[pk].skeleton, skeleton)
        ]
    others = Entity.objects.present().filter(included()).in_bulk({other for _pk, other in similar})
    return list({pk: [others[other], new[pk]] for pk, other in similar if other in others}.values())


def queue(journal: Journal, reason: str, entities: Sequence[Entity]) -> None:
    """The last entity's scope is the narrowest, so the item is erased with any of them."""
    ids, scope_id = [entity.pk for entity in entities], entities[-1].scope_id
    if not Review.objects.filter(scope_id=scope_id, entities__contains=ids).exclude(**Review.ABSENT).exists():
        journal.add(Review(space=journal.space, scope_id=scope_id, reason=reason, entities=ids))
