from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.translation import gettext as _

from facts.models import Fact
from graphs import names
from graphs.models import Entity
from memory_admin.files.exporting.fingerprints import facts_holding
from memory_admin.files.exporting.records import EntityName, Record
from spaces.errors import Invalid
from spaces.locks import lock_labels
from spaces.models import Event, Scope, Space
from spaces.scopes import digest


@dataclass
class Restoration:
    """One chunk on its way into a space."""

    space: Space
    event: Event
    rejected: dict[int, str] = field(default_factory=dict)

    @contextmanager
    def line(self, number: int) -> Iterator[None]:
        """A refusal inside rejects this line alone, so it must come before any change."""
        try:
            yield
        except Invalid as error:
            self.rejected[number] = str(error)


class Scopes:
    """The locked scopes of some records, and the facts in them that the records name."""

    def __init__(self, space: Space, records: Iterable[Record], fingerprints: Iterable[UUID]) -> None:
        self.rows = lock_labels(space, (record.scope for record in records))
        self.facts = facts_holding(self.rows.values(), set(fingerprints))

    def of(self, record: Record) -> Scope:
        return self.rows[digest(record.scope)]

    def fact(self, record: Record, fingerprint: UUID) -> Fact:
        if fact := self.facts.get((self.of(record).pk, fingerprint)):
            return fact
        raise Invalid(_("It names a fact that no earlier line put in its scope."))


class Entities:
    """Looks up exactly the rows that are named: an alias must not stand in for one."""

    def __init__(self, space: Space, wanted: Iterable[EntityName]) -> None:
        places = [self.place(each) for each in wanted]
        scopes = space.scopes.filter(digest__in={scope for scope, _handle in places})
        rows = Entity.objects.filter(scope__in=scopes, handle__in={handle for _scope, handle in places})
        self.rows = {(row.scope.digest, row.handle): row for row in rows.select_related("scope")}

    @staticmethod
    def place(name: EntityName) -> tuple[UUID, str]:
        return digest(name.scope), names.fold(name.entity)

    def get(self, name: EntityName) -> Entity:
        if row := self.rows.get(self.place(name)):
            return row
        raise Invalid(_("It names an entity that no earlier line put in the space."))
