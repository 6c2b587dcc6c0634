from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from runs.queries.runs import visible_runs
from spaces.access import CURATORS, require, visible_spaces
from spaces.errors import Refused
from spaces.models import Actor
from spaces.paging import read_cursor
from webhooks.models import Entry, Feed
from webhooks.queries.messages import Message, messages

NOW = "now"


class Expired(Refused):
    status = 410


class FeedPage(BaseModel):
    items: list[Message]
    next: str = Field(description="Where to go on from, now or later. It is never null.")
    more: bool = Field(description="Whether more can be read at once.")


def visible_entries(actor: Actor) -> QuerySet[Entry]:
    require(actor, CURATORS)
    if actor.is_admin:
        return Entry.objects.all()
    of_their_run = Exists(visible_runs(actor).filter(pk=OuterRef("run")))
    return Entry.objects.filter(Q(space__in=visible_spaces(actor).values("id")) | Q(of_their_run))


def current() -> Feed:
    return Feed.objects.first() or Feed()


def read(actor: Actor, cursor: str | None, limit: int, verbs: Sequence[str] = ()) -> FeedPage:
    """The cursor also moves past what was filtered out, so that a reader who sees little does not fall behind."""
    entries, head = visible_entries(actor), current().head
    after = head if cursor == NOW else read_cursor(cursor, 1)[0] if cursor else 0
    if verbs:
        entries = entries.filter(verb__in=verbs)
    found = list(entries.filter(id__gt=after, id__lte=head).order_by("id")[: limit + 1])
    if cursor and after < current().pruned_to:  # Asked after the entries, as pruning may have come between.
        raise Expired(
            _(
                "cursor: entries after it are no longer kept. Read what you need afresh, and start without one."
            )
        )
    more = len(found) > limit
    last = found[limit - 1].pk if more else max(after, head)
    return FeedPage(items=messages(found[:limit]), next=str(last), more=more)
