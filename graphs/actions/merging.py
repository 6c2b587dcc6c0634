from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from facts.models import Review
from graphs import names
from graphs.models import Entity
from graphs.queries.entities import details, node_named
from graphs.queries.visibility import Visibility
from spaces.access import CURATORS, Grant
from spaces.errors import Conflict
from spaces.journal import Journal, record
from spaces.locks import lock_scopes_of
from spaces.models import Event
from spaces.values import Labels

Pairs = list[tuple[Entity, Entity]]  # Each row to merge, and its survivor.


def nodes_to_merge(visibility: Visibility, into: str, entities: Sequence[str]) -> tuple[str, set[str]]:
    survivor = node_named(visibility, into)
    merged = {node_named(visibility, entity) for entity in entities} - {survivor}
    if not merged:
        raise Conflict(_("These are already one entity. Its records in different scopes never merge."))
    return survivor, merged


def pair_up(rows: Iterable[Entity], survivors: Iterable[Entity]) -> Pairs:
    """A row merges into the survivor's record in its own scope, or else into the shared one."""
    survivors = list(survivors)
    by_scope = {row.scope_id: row for row in survivors}
    shared = next((row for row in survivors if not row.scope.labels), None)
    pairs = []
    for row in rows:
        if (survivor := by_scope.get(row.scope_id, shared)) is None:
            message = _(
                "%(entity)s belongs to another scope than %(into)s. Only a shared entity can take in one from another scope."
            )
            raise Conflict(message % {"entity": row, "into": survivors[0] if survivors else "?"})
        pairs.append((row, survivor))
    return pairs


def is_inside(row: Entity, labels: Labels) -> bool:
    """A filter also shows wider entities, such as shared ones, which scopes outside it use."""
    return labels.items() <= row.scope.labels.items()


def plan(visibility: Visibility, labels: Labels, survivor: str, merged: set[str]) -> Pairs:
    roots = visibility.entities.filter(merged_into=None).select_related("scope").order_by("id")
    rows = list(roots.filter(node__in=merged))
    if wider := [row for row in rows if not is_inside(row, labels)]:
        raise Conflict(_("%s is in use beyond this filter. Clear the filter to merge it away.") % wider[0])
    return pair_up(rows, roots.filter(node=survivor))


def preview(grant: Grant, labels: Labels, into: str, entities: Sequence[str]) -> dict[str, Any]:
    """What `merge` would change. It refuses whatever `merge` would."""
    grant.require(CURATORS)
    visibility = Visibility.of(grant, labels)
    survivor, merged = nodes_to_merge(visibility, into, entities)
    plan(visibility, labels, survivor, merged)
    kept, others = details(visibility, survivor), [details(visibility, node) for node in sorted(merged)]
    gained = dict.fromkeys(alias for other in others for alias in (other.face.name, *other.aliases))
    return {
        "entities": [other.face.entity for other in others],
        "edges": sum(other.degree for other in others),
        "aliases": [alias for alias in gained if alias not in (kept.face.name, *kept.aliases)],
        "attributes": [
            {"name": name, "kept": kept.attributes[name], "hidden": value}
            for other in others
            for name, value in other.attributes.items()
            if kept.attributes.get(name, value) != value
        ],
    }


def merge(grant: Grant, labels: Labels, into: str, entities: Sequence[str]) -> Event:
    grant.require(CURATORS)
    visibility = Visibility.of(grant, labels)
    survivor, merged = nodes_to_merge(visibility, into, entities)
    with record(grant, "merge") as journal:
        lock_nodes(journal, {survivor, *merged})
        if not (pairs := plan(visibility, labels, survivor, merged)):
            raise Conflict(_("Someone else has just merged or excluded these."))
        point(journal, pairs)
    return journal.event


def lock_nodes(journal: Journal, nodes: Iterable[str]) -> None:
    """In every scope: moving a shared entity moves the private ones that were merged into it."""
    lock_scopes_of(journal.space.entities.filter(node__in=list(nodes)))


def point(journal: Journal, pairs: Pairs) -> None:
    for row, survivor in pairs:
        journal.change(row, merged_into_id=survivor.pk)
    move(journal, {row: survivor.node for row, survivor in pairs})
    involved = [row.pk for pair in pairs for row in pair]
    settled = Q(entities__contained_by=involved) | Q(entities__2__in=[row.pk for row, _survivor in pairs])
    close_reviews(journal, Q(entities__overlap=involved) & settled)


def move(journal: Journal, nodes: dict[Entity, str]) -> None:
    """Give each row, and all that was merged into it, a new node."""
    while nodes:
        for row, node in nodes.items():
            journal.change(row, node=node)
        by_id: dict[int | None, str] = {row.pk: node for row, node in nodes.items()}
        journal.flush()
        nodes = {
            member: by_id[member.merged_into_id] for member in Entity.objects.filter(merged_into__in=by_id)
        }


def close_reviews(journal: Journal, condition: Q) -> None:
    journal.change_all(
        journal.space.reviews.filter(condition, status=Review.OPEN), status=Review.Decision.FIRST
    )


def unmerge(grant: Grant, labels: Labels, entities: Sequence[str]) -> Event:
    """Each entity stands alone again, with its own edges and with whatever was merged into it."""
    grant.require(CURATORS)
    handles = {names.fold(entity) for entity in entities}
    keys = {names.split(handle)[1] for handle in handles}
    rows = (
        Visibility.of(grant, labels).rows.filter(key__in=keys, handle__in=handles).exclude(merged_into=None)
    )
    with record(grant, "unmerge") as journal:
        lock_nodes(journal, rows.values_list("node", flat=True))
        members = list(rows.select_related("scope"))
        if missing := handles - {row.handle for row in members}:
            raise Conflict(_("%s is not merged into anything.") % min(missing))
        if wider := [row for row in members if not is_inside(row, labels)]:
            raise Conflict(_("%s is in use beyond this filter. Clear the filter to unmerge it.") % wider[0])
        for row in members:
            journal.change(row, merged_into_id=None)
        move(journal, {row: row.handle for row in members})
    return journal.event
