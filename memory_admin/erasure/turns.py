"""Finds the turns that say what a fact says in other words, so that they can be erased with it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from pydantic import Field

from facts.embedding.embedders import embed, unrelated_cosine
from facts.models import Fact, Write
from facts.overlap import telling_words
from facts.search.keywords import terms
from runs.actions.extracting import ERASED
from runs.models import Run
from spaces import merged
from spaces.access import ADMINS, Grant
from spaces.errors import Invalid
from spaces.scopes import is_shared, owner_of
from spaces.values import Identifier, Input

RUNS_SEARCHED = 200
TURNS_EMBEDDED = 400
TURNS_SHOWN = 20
# Of the way from unrelated to identical. A person decides, so it errs towards showing a turn.
NEAR = 0.3
SHORT_CHARACTERS = 8


class Place(Input):
    run: Identifier
    turn: Annotated[int, Field(ge=0, description="Its position in the run's messages, from 0.")]


@dataclass
class Turn:
    run: str
    turn: int
    role: str
    text: str
    similarity: float = 0
    fact: int | None = None  # Another fact that quotes it.


def runs_about(fact: Fact) -> QuerySet[Run]:
    """Its owner's runs with any agent, and those that it came from."""
    owner = owner_of(fact.scope.labels)
    sources = Q(name__in=fact.writes.exclude(run="").values("run"))
    return Run.objects.filter(sources if is_shared(owner) else sources | merged.contains("scope", owner))


def similar_turns(grant: Grant, fact: Fact) -> list[Turn]:
    """Nearest first. The fact's own quotes are left out, since erasure strikes them anyway."""
    grant.require(ADMINS)
    own = {text for pair in fact.writes.values_list("quote", "content") for text in pair if text} | {ERASED}
    runs = runs_about(fact).order_by("-id").values_list("name", "messages")[:RUNS_SEARCHED]
    turns = [
        Turn(name, position, message["role"], message["text"])
        for name, messages in runs
        for position, message in enumerate(messages)
        if terms(struck(message["text"], own, ""))
    ]
    wanted = set(terms(fact.content))
    turns = sorted(turns, key=lambda turn: -len(wanted & set(terms(turn.text))))[:TURNS_EMBEDDED]
    model = grant.space.indexed_model
    vectors, floor = (
        embed(model, [fact.content, *(struck(turn.text, own, "") for turn in turns)]),
        unrelated_cosine(model),
    )
    for turn, cosine in zip(turns, vectors[1:] @ vectors[0], strict=True):
        turn.similarity = round((float(cosine) - floor) / (1 - floor), 3)
    near = sorted((turn for turn in turns if turn.similarity >= NEAR), key=lambda turn: -turn.similarity)
    quoted = Write.objects.filter(scope__space=grant.space, run__in={turn.run for turn in near}, undone=False)
    for write in quoted.exclude(fact=fact).exclude(quote=""):
        for turn in near:
            if turn.run == write.run and struck(turn.text, [write.quote]) != turn.text:
                turn.fact = write.fact_id
    return near[:TURNS_SHOWN]


def echoes(grant: Grant, fact: Fact) -> list[Place]:
    """The turns in which an agent said it back."""
    words = telling_words(fact.content)
    return [
        Place(run=turn.run, turn=turn.turn)
        for turn in similar_turns(grant, fact)
        if turn.role == "agent" and words & telling_words(turn.text)
    ]


def struck(text: str, passages: Iterable[str], mark: str = ERASED) -> str:
    """A quote has a line for each turn. A short one, such as "no", is struck only where it is a whole word."""
    lines = {line for passage in passages for line in (passage, *passage.splitlines()) if line.strip()}
    for line in sorted(lines, key=len, reverse=True):
        if len(line) >= SHORT_CHARACTERS:
            text = text.replace(line, mark)
        elif line in text:
            text = re.sub(
                rf"(?<!\w){re.escape(line)}(?![A-Za-z0-9]{'|[가-힣]' * (len(line) < 3)})", mark, text
            )
    return text


def checked(fact: Fact, places: Iterable[Place]) -> list[tuple[int, int]]:
    """Each place as its run's id and the turn's position."""
    places = list(places)
    runs = runs_about(fact).in_bulk([place.run for place in places], field_name="name")
    for place in places:
        if place.run not in runs or place.turn >= len(runs[place.run].messages):
            raise Invalid(
                _("turns: there is no turn %(turn)d in a run “%(run)s” of this fact's owner.") % vars(place)
            )
    return [(runs[place.run].pk, place.turn) for place in places]
