from uuid import UUID

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from spaces import merged, scopes, sql
from spaces.access import CURATORS, Grant
from spaces.models import Scope
from spaces.values import Labels

SUGGESTED = 12


def read_digests(grant: Grant, labels: Labels) -> list[UUID]:
    """A read sees the scopes that are a subset of its own."""
    seen = merged.with_siblings(*scopes.subsets(grant.read_scope(labels)))
    return [scopes.digest(each) for each in seen]


def read_by(grant: Grant, labels: Labels) -> list[Scope]:
    return sql.scopes(grant.space, read_digests(grant, labels))


def readable(grant: Grant, labels: Labels) -> QuerySet[Scope]:
    return grant.space.scopes.filter(digest__in=read_digests(grant, labels))


def containing(grant: Grant, labels: Labels) -> QuerySet[Scope]:
    """A filter matches the scopes that contain it."""
    labels = grant.read_scope(labels)
    return (
        grant.space.scopes.filter(merged.contains("labels", labels)) if labels else grant.space.scopes.all()
    )


def listable(grant: Grant, labels: Labels) -> QuerySet[Scope]:
    """Staff filter. An agent only ever reads, or `{"agent": …}` would list all its customers."""
    return readable(grant, labels) if grant.is_agent else containing(grant, labels)


def suggestions(grant: Grant, typed: str) -> list[str]:
    """Scopes in use that hold the typed text, as a Scope field takes them. A customer alone comes first."""
    grant.require(CURATORS)
    text = typed.rpartition("=")[2].strip().casefold()
    found = grant.space.scopes.filter(size__gt=0).exclude(labels={}).alias(text=Cast("labels", TextField()))
    whole = list(
        found.filter(text__icontains=text).order_by("-id").values_list("labels", flat=True)[:SUGGESTED]
    )
    alone = [{key: value} for labels in whole for key, value in labels.items() if text in value.casefold()]
    alone.sort(key=lambda labels: (text not in map(str.casefold, labels.values()), "agent" in labels))
    return list(dict.fromkeys(map(scopes.spell, [*alone, *whole])))[:SUGGESTED]
