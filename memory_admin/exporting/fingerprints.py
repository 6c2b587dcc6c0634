"""Ids change on import, so an archive names a write by a fingerprint, and a fact by that of its first write."""

from collections.abc import Collection, Iterable
from datetime import datetime
from uuid import UUID

from django.db.models import Q

from facts.models import Fact, Write
from spaces.models import Scope
from spaces.scopes import digest

ID_MASK = 2**63 - 1


def fingerprint(stored: UUID | None, write_id: int, created_at: datetime) -> UUID:
    """One made here ends in the write's id, so that the space it came from can find it again by index."""
    return stored or UUID(int=digest([write_id, created_at.timestamp()]).int & ~ID_MASK | write_id)


def fingerprint_of(write: Write) -> UUID:
    return fingerprint(write.fingerprint, write.pk, write.created_at)


def facts_holding(scopes: Iterable[Scope], wanted: Collection[UUID]) -> dict[tuple[int, UUID], Fact]:
    """By scope id and fingerprint, with one object for each fact."""
    named = Q(fingerprint__in=wanted) | Q(fingerprint=None, id__in=[each.int & ID_MASK for each in wanted])
    writes = Write.objects.filter(named, scope__in=scopes, undone=False)
    rows = list(writes.values_list("fact_id", "fingerprint", "id", "created_at"))
    facts = Fact.objects.present().select_related("scope").in_bulk({row[0] for row in rows})
    return {(facts[pk].scope_id, fingerprint(*write)): facts[pk] for pk, *write in rows if pk in facts}
