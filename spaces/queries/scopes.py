from uuid import UUID

from django.db.models import QuerySet

from spaces import scopes, sql
from spaces.access import Grant
from spaces.models import Scope
from spaces.values import Labels


def read_digests(grant: Grant, labels: Labels) -> list[UUID]:
    """A read sees the scopes that are a subset of its own."""
    return [scopes.digest(subset) for subset in scopes.subsets(grant.read_scope(labels))]


def read_by(grant: Grant, labels: Labels) -> list[Scope]:
    return sql.scopes(grant.space, read_digests(grant, labels))


def readable(grant: Grant, labels: Labels) -> QuerySet[Scope]:
    return grant.space.scopes.filter(digest__in=read_digests(grant, labels))


def containing(grant: Grant, labels: Labels) -> QuerySet[Scope]:
    """A filter matches the scopes that contain it."""
    labels = grant.read_scope(labels)
    return grant.space.scopes.filter(labels__contains=labels) if labels else grant.space.scopes.all()


def listable(grant: Grant, labels: Labels) -> QuerySet[Scope]:
    """Staff filter. An agent only ever reads, or `{"agent": …}` would list all its customers."""
    return readable(grant, labels) if grant.is_agent else containing(grant, labels)
