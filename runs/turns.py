"""Turns that arrive in parts: masking each with those before it, and knowing one again once it is masked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from spaces.masking.appending import mask_appended

Messages = list[dict[str, str]]
HIDDEN = re.compile(r"\[[A-Z_ ]+\]")


@dataclass
class Heard:
    """What a run has stored so far, or the end of it."""

    run: int
    messages: Messages
    words: dict[str, str]  # As `Run.masked_words`. Masking adds to it.

    def masked_with(self, new: Messages) -> list[str]:
        roles = [each["role"] for each in self.messages + new]
        return mask_appended(texts_of(self.messages), texts_of(new), roles, self.words, self._keyed)

    def mask_query(self, query: str) -> str:
        """As the customer's latest turn, which may or may not have been appended yet."""
        turn = [{"role": "customer", "text": query}]
        before = self.messages[:-1] if starts_with(self.messages[-1:], turn) else self.messages
        return Heard(self.run, before, self.words).masked_with(turn)[-1]

    def _keyed(self, word: str) -> str:
        return salted_hmac("masked word", f"{self.run} {word}", algorithm="sha256").hexdigest()[:12]


def texts_of(messages: Sequence[dict[str, str]]) -> list[str]:
    return [each["text"] for each in messages]


def starts_with(messages: Messages, start: Messages) -> bool:
    return len(messages) >= len(start) and all(
        one["role"] == other["role"]
        and (could_be(one["text"], other["text"]) or could_be(other["text"], one["text"]))
        for one, other in zip(messages, start, strict=False)
    )


def could_be(hidden: str, text: str) -> bool:
    """Masking in parts may hide more or less than masking the whole, and erasure hides more still."""
    first, *rest = HIDDEN.split(hidden)
    place = len(first) if text.startswith(first) else -1
    for piece in rest:
        place = -1 if place < 0 or (found := text.find(piece, place)) < 0 else found + len(piece)
    return (place >= 0 and bool(rest)) or hidden == text


def is_within(messages: Messages, stored: Messages) -> bool:
    """At its start or its end."""
    return starts_with(stored, messages) or starts_with(stored[::-1], messages[::-1])


def is_at(messages: Messages, stored: Messages, places: range) -> bool:
    return any(starts_with(stored[place : place + len(messages)], messages) for place in places)
