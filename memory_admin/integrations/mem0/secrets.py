"""What a chat holds that must not be kept. A program often searches for each turn before `add` is given the chat."""

from collections.abc import Sequence

from django.db.models import QuerySet

from runs.actions.extracting import NOT_KEPT
from runs.actions.logged_queries import follow_turns
from runs.extraction.types import Span
from runs.turns import Messages, texts_of
from spaces.access import Grant
from spaces.masking import mask_turns
from spaces.models import Event
from spaces.values import Labels

LATEST_SEARCHES = 500


def masked(grant: Grant, labels: Labels, messages: Messages) -> Messages:
    if not grant.masks:
        return messages
    texts = mask_turns(texts_of(messages))
    follow_turns(searches(grant, labels), texts_of(messages), texts)
    return [each | {"text": text} for each, text in zip(messages, texts, strict=True)]


def strike_searches(grant: Grant, labels: Labels, texts: Sequence[str], off_record: Sequence[Span]) -> None:
    left = list(texts)
    for span in off_record:
        left[span.turn] = left[span.turn].replace(texts[span.turn][span.start : span.end], NOT_KEPT)
    follow_turns(searches(grant, labels), texts, left)


def searches(grant: Grant, labels: Labels) -> QuerySet[Event]:
    owner = {"customer": labels["customer"]} if "customer" in labels else labels
    scopes = grant.space.scopes.filter(labels__contains=owner)
    return Event.objects.filter(scope__in=scopes, actor=grant.actor, is_read=True).order_by("-id")[
        :LATEST_SEARCHES
    ]
