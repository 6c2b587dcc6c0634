from uuid import UUID

from django.db.models import QuerySet

from spaces import prepared, scopes
from spaces.access import Grant
from spaces.models import Scope
from spaces.values import Labels

BY_DIGEST = (
    f"SELECT {prepared.columns(Scope)} FROM spaces_scope WHERE space_id = %s AND digest = ANY(%s::uuid[])"
)


def read_digests(grant: Grant, labels: Labels) -> list[UUID]:
    """A read sees the scopes that are a subset of its own."""
    return [scopes.digest(subset) for subset in scopes.subsets(grant.read_scope(labels))]


def read_by(grant: Grant, labels: Labels) -> list[Scope]:
    return [
        prepared.instance(Scope, row)
        for row in prepared.rows(BY_DIGEST, [grant.space.pk, read_digests(grant, labels)])
    ]


def readable(grant: Grant, labels: Labels) -> QuerySet[Scope]:
    return grant.space.scopes.filter(digest__in=read_digests(grant, labels))


def containing(grant: Grant, labels: Labels) -> QuerySet[Scope]:
    """A filter matches the scopes that contain it."""
    labels = grant.read_scope(labels)
    return grant.space.scopes.filter(labels__contains=labels) if labels else grant.space.scopes.all()


def listable(grant: Grant, labels: Labels) -> QuerySet[Scope]:
    """Staff filter. An agent only ever reads, or `{"agent": …}` would list all its customers."""
    return readable(grant, labels) if grant.is_agent else containing(grant, labels)
