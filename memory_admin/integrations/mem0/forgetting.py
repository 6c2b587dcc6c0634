"""Requests to be forgotten in a chat that `add` is given, perhaps for the tenth time."""

from collections.abc import Sequence

from facts.actions.forgetting import find_meant, forget
from facts.models import Review
from runs.extraction.types import ForgetRequest, Message
from spaces.access import Grant
from spaces.scopes import digest
from spaces.values import Labels


def heed(grant: Grant, labels: Labels, chat: Sequence[Message], requests: Sequence[ForgetRequest]) -> None:
    """One that was heeded counts again only if it is the customer's last turn, and so may have been said anew."""
    owner = grant.read_scope({key: value for key, value in labels.items() if key != "agent"})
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
