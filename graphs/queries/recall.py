"""Widens a recall with the facts near the entities that its query names."""

import re
from collections.abc import Iterator

from facts.inputs import Question
from facts.queries import recall
from facts.queries.search import Hit
from facts.search.area import Area
from facts.search.keywords import PARTICLE, STOP_WORDS
from graphs import names
from graphs.queries.visibility import Visibility
from graphs.queries.walks import hops
from spaces.access import Grant
from spaces.models import Space

WORD = re.compile(r"\w(?:[\w.:&+-]*\w)?")
MAX_WORDS = 60
WORDS_IN_A_NAME = 5
MAX_NAMED = 20
EDGES_PER_HOP = 60
CLOSENESS = (1.0, 0.5)  # One hop away, and two.


def answer(grant: Grant, question: Question) -> list[Hit]:
    """What a read with this scope is told. It changes nothing."""
    return recall.answer(grant, question, near_named)


def near_named(area: Area, query: str) -> dict[int, float]:
    """The closeness of each fact, by its id."""
    if area.space.form != Space.Form.GRAPH:
        return {}
    visibility, keys = Visibility(area.space, area.scope_ids, among=area.among), set(possible_names(query))
    by_key = visibility.rows.filter(key__in=keys).values_list("node", flat=True)[:MAX_NAMED]
    by_alias = visibility.aliases.filter(key__in=keys).values_list("entity__node", flat=True)[:MAX_NAMED]
    nodes = set(by_key.union(by_alias))
    near: dict[int, float] = {}
    for closeness in CLOSENESS:
        rows = visibility.row_ids(nodes)
        found = [
            hop
            for backwards in (False, True)
            for hop in hops(visibility, rows, backwards, limit=EDGES_PER_HOP)
        ]
        near = dict.fromkeys((hop.fact for hop in found), closeness) | near
        nodes = {hop.target for hop in found} - nodes
    return near


def possible_names(query: str) -> Iterator[str]:
    words = WORD.findall(query)[:MAX_WORDS]
    for start, word in enumerate(words):
        # "is" and "in" are also country codes; only their capitals mean those.
        shortest = 2 if word.casefold() in STOP_WORDS and not (word.isupper() and len(word) > 1) else 1
        for length in range(shortest, WORDS_IN_A_NAME + 1):
            phrase = names.fold("".join(words[start : start + length]))
            if start + length <= len(words):
                yield from (phrase, PARTICLE.sub("", phrase), phrase.rpartition(":")[2])
