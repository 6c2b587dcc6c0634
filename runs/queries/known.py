"""What a language model is shown of what is already remembered."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import TypeVar

from facts.models import Fact, Handling
from facts.queries.matters import open_before
from facts.queries.presets import BLENDED
from facts.queries.search import search
from facts.search.area import Area
from facts.search.tuning import Tuning
from runs.extraction import chunks
from runs.extraction.types import Known, Transcript
from runs.models import Run
from spaces.access import Grant
from spaces.scopes import digest

SHOWN, OPEN_SHOWN, CHARACTERS = 24, 8, 300
SEARCHES = 4

T = TypeVar("T")


def known_to(run: Run, grants: Sequence[Grant], transcript: Transcript) -> list[Known]:
    """Live facts of exactly this run's scope. The same words in two spaces are shown once."""
    queries = [
        "\n".join(turn["text"] for turn in chunk.turns)
        for chunk in islice(chunks.split(transcript), SEARCHES)
    ]
    known: dict[str, Known] = {}
    for grant, fact in in_turn([[(each, fact) for fact in related(each, run, queries)] for each in grants]):
        day = fact.observed_at.astimezone(run.local_end.tzinfo).date()
        shown = known.get(fact.content) or Known(grant.mask(fact.content)[:CHARACTERS], day, fact.is_open)
        known[fact.content] = replace(shown, versions=(*shown.versions, fact.wording_id))
    return list(known.values())[:SHOWN]


def related(grant: Grant, run: Run, queries: Sequence[str]) -> list[Fact]:
    scopes = list(grant.space.scopes.filter(digest=digest(run.scope)))
    facts = Fact.objects.live().filter(scope__in=scopes).exclude(handling=Handling.PERSONAL)
    if len(newest := list(facts.order_by("-id")[: SHOWN + 1])) <= SHOWN:
        return newest[::-1]
    area = Area.of(grant.space, facts, scopes)
    tuning = replace(Tuning.of(grant.space, BLENDED), context_weight=0, min_relevance=0)
    found = in_turn([[hit.fact for hit in search(area, query, tuning, SHOWN)] for query in queries])
    return list(dict.fromkeys([*open_before(grant.space, run.scope, run.local_end)[:OPEN_SHOWN], *found]))


def in_turn(rankings: Sequence[Sequence[T]]) -> list[T]:
    """The first of each, then the second of each, and so on."""
    return [each for each in chain.from_iterable(zip_longest(*rankings)) if each is not None]
