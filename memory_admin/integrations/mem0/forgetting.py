"""Requests to be forgotten in a chat that `add` is given, perhaps for the tenth time."""

from collections.abc import Sequence

from facts.actions.forgetting import Meant, find_meant, forget
from facts.models import Fact, Review
from runs.extraction.types import ForgetRequest, Message, Span
from spaces.access import Grant
from spaces.scopes import digest, owner_of
from spaces.values import Labels


def heed(grant: Grant, labels: Labels, chat: Sequence[Message], requests: Sequence[ForgetRequest]) -> None:
    """One that was heeded counts again only if it is the customer's last turn, and so may have been said anew."""
    owner = grant.read_scope(owner_of(labels))
    if not owner or grant.dry_run:
        return
    for request in requests:
        so_far = str(digest([labels, *(each.text for each in chat[: request.turn + 1])]))
        was_heeded = grant.space.reviews.filter(reason=Review.Reason.FORGET, detail__chat=so_far).exists()
        if was_heeded and any(each.role == "customer" for each in chat[request.turn + 1 :]):
            continue
        meant = find_meant(grant, owner, None if request.everything else request.text)
        if not (was_heeded and meant.is_nothing):
            forget(meant, labels, chat=so_far)


def withdraw(grant: Grant, labels: Labels, chat: Sequence[Message], off_record: Sequence[Span]) -> None:
    """What an earlier `add` kept of this chat, before the customer asked that it not be."""
    if not off_record or grant.dry_run:
        return
    said = {chat[span.turn].text[span.start : span.end] for span in off_record}
    own = Fact.objects.live().filter(space=grant.space, scope__digest=digest(labels))
    facts = [
        pk
        for pk, content, quote in own.values_list("id", "content", "wording__quote")
        if not said.isdisjoint([content, *quote.splitlines()])
    ]
    so_far = str(digest([labels, *(each.text for each in chat[: max(span.turn for span in off_record) + 1])]))
    if facts and not grant.space.reviews.filter(reason=Review.Reason.FORGET, detail__chat=so_far).exists():
        forget(Meant(grant, labels, facts, set()), labels, chat=so_far)
