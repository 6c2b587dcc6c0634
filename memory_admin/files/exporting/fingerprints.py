"""Ids change on import, so an archive names a write by a fingerprint, and a fact by that of its first write."""

from collections.abc import Collection, Iterable
from uuid import UUID

from django.db.models import Q

from facts.models import Fact, Write
from spaces.models import Scope
from spaces.scopes import digest

ID_MASK = 2**63 - 1
FIELDS = ("fact", "fingerprint", "created_at")


def fingerprint_of(write: Write) -> UUID:
    """One made here ends in the write's id, so that the space it came from can find it again by index."""
    return write.fingerprint or UUID(
        int=digest([write.pk, write.created_at.timestamp()]).int & ~ID_MASK | write.pk
    )


def facts_holding(scopes: Iterable[Scope], wanted: Collection[UUID]) -> dict[tuple[int, UUID], Fact]:
    """By scope id and fingerprint, with one object for each fact."""
    named = Q(fingerprint__in=wanted) | Q(fingerprint=None, id__in=[each.int & ID_MASK for each in wanted])
    writes = Write.objects.filter(named, scope__in=scopes, undone=False)
    found = list(writes.only("scope", *FIELDS))
    facts = Fact.objects.present().select_related("scope").in_bulk({each.fact_id for each in found})
    return {
        (each.scope_id, fingerprint_of(each)): facts[each.fact_id] for each in found if each.fact_id in facts
    }


def first_writes(fact_ids: Iterable[int | None]) -> dict[int | None, UUID]:
    """The fingerprint that names each fact, by its id."""
    writes = Write.objects.filter(fact_id__in=set(fact_ids), undone=False).only(*FIELDS)
    return {
        each.fact_id: fingerprint_of(each) for each in writes.order_by("fact_id", "id").distinct("fact_id")
    }
