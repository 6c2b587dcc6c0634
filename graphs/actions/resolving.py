"""Turns mentions into entities. They merge by themselves only on an exact id or an unambiguous alias."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q

from graphs import names
from graphs.models import Alias, Entity
from spaces import scopes
from spaces.locks import keep
from spaces.models import Scope, Space
from spaces.values import Labels

Mention = tuple[Labels, str]


class Directory:
    """What some mentions could mean, each within what its own scope can read."""

    def __init__(self, space: Space, mentions: Iterable[Mention]) -> None:
        self.space = space
        mentions = list(mentions)
        distinct = {scopes.digest(labels): labels for labels, _entity in mentions}
        self.readable = {
            name: [scopes.digest(subset) for subset in reversed(scopes.subsets(labels))]
            for name, labels in distinct.items()
        }
        digests = {name for each in self.readable.values() for name in each}
        visible = Q(
            space=space, scope__in=list(space.scopes.filter(digest__in=digests).values_list("id", flat=True))
        )
        keys = {names.split(names.fold(entity))[1] for _labels, entity in mentions}
        rows = Entity.objects.filter(visible, key__in=keys).select_related("scope")
        self.by_id = {(row.scope.digest, row.handle): row for row in rows}
        self.present = set(rows.present().values_list("id", flat=True))
        self.by_alias: dict[tuple[UUID, str], list[Entity]] = defaultdict(list)
        for alias in (
            Alias.objects.filter(visible, key__in=keys, undone=False)
            .select_related("entity__scope")
            .order_by("id")
        ):
            self.by_alias[alias.entity.scope.digest, f"{alias.entity.type}:{alias.key}"].append(alias.entity)
        self.new: dict[tuple[UUID, str], Entity] = {}
        self.ambiguous: dict[tuple[UUID, str], list[Entity]] = {}

    @classmethod
    def kept(cls, space: Space, mentions: list[Mention]) -> "Directory":
        """Its entities cannot be erased until commit, though they may be in scopes that are not locked."""
        while True:
            found = cls(space, mentions)
            ids = {row.pk for rows in (found.by_id.values(), *found.by_alias.values()) for row in rows}
            if not ids or len(keep(Entity.objects.filter(id__in=ids))) == len(ids):
                return found

    def candidates(self, labels: Labels, entity: str) -> list[Entity]:
        """One for each node that the mention could mean. The narrowest scope's exact id comes before all."""
        places = [(digest, names.fold(entity)) for digest in self.readable[scopes.digest(labels)]]
        for place in places:
            if (row := self.by_id.get(place)) and (row.pk in self.present or place in self.new):
                return [row]
        return list(
            {row.node: row for place in reversed(places) for row in self.by_alias.get(place, [])}.values()
        )

    def name(self, labels: Labels, entity: str) -> str:
        found = self.candidates(labels, entity)
        return found[0].name if len(found) == 1 else names.default_name(entity)

    def resolve(self, scope: Scope, entity: str) -> Entity:
        found = self.candidates(scope.labels, entity)
        if len(found) == 1:
            return found[0]
        row = self.own(scope, entity)
        if found:
            self.ambiguous[scope.digest, row.handle] = found
        return row

    def own(self, scope: Scope, entity: str) -> Entity:
        """This scope's own row for the id. A new one is stored by `save`."""
        handle = names.fold(entity)
        if (scope.digest, handle) not in self.by_id:
            (type_, key), name = names.split(handle), names.default_name(entity)
            ids = {"entity": entity, "handle": handle, "node": handle, "type": type_, "key": key}
            self.by_id[scope.digest, handle] = Entity(
                space=self.space, scope=scope, name=name, skeleton=names.skeleton(name), **ids
            )
        row = self.by_id[scope.digest, handle]
        if row.pk not in self.present:
            self.new[scope.digest, handle] = row
        return row

    def save(self) -> None:
        Entity.objects.bulk_create([row for row in self.new.values() if row.pk is None])
