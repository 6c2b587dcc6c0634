from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from spaces import scopes
from spaces.access import ADMINS, require
from spaces.models import Actor, Erasure, Event
from spaces.models.erasures import keyed_hash
from spaces.values import Labels


def erasures_of(subject: object) -> QuerySet[Erasure]:
    secrets = Erasure.objects.values_list("secret", flat=True).distinct()
    return Erasure.objects.filter(digest__in=[keyed_hash(secret, subject) for secret in secrets])


def erasure_record(actor: Actor, labels: Labels) -> QuerySet[Erasure]:
    """The whole record, or the erasures of exactly these labels."""
    require(actor, ADMINS)
    return erasures_of(labels) if labels else Erasure.objects.all()


class Erased:
    """Some erasures, which can be asked whether they were about a subject."""

    def __init__(self, erasures: Iterable[Erasure]) -> None:
        self.by_digest: dict[str, list[Erasure]] = {}
        for each in erasures:
            self.by_digest.setdefault(each.digest, []).append(each)
        self.secrets = {alike[0].secret for alike in self.by_digest.values()}

    def __bool__(self) -> bool:
        return bool(self.by_digest)

    def of(self, subject: object) -> Iterator[Erasure]:
        for secret in self.secrets:
            yield from self.by_digest.get(keyed_hash(secret, subject), [])

    def cover(self, labels: Labels) -> bool:
        """Whether any of them erased a scope with these labels."""
        return any(any(self.of(subset)) for subset in scopes.subsets(labels))


def erased_during(event: Event) -> Erased:
    """The customers and scopes that were erased from the event's space since it began."""
    assert event.space
    since = Erasure.objects.filter(created_at__gt=event.created_at)
    return Erased(
        since.filter(kind=Erasure.Kind.CUSTOMER)
        | since.filter(kind=Erasure.Kind.SCOPE, space=event.space.slug)
    )
