"""Widens a recall with the facts near the entities that its query names."""

import re
from collections.abc import Iterator

from facts.search.keywords import PARTICLE, STOP_WORDS
from graphs import names
from graphs.queries.sight import Sight
from graphs.queries.walks import hops
from spaces.models import Space

WORD = re.compile(r"\w(?:[\w.:&+-]*\w)?")
MAX_WORDS = 60
WORDS_IN_A_NAME = 5
MAX_NAMED = 20
EDGES_PER_HOP = 60
CLOSENESS = (1.0, 0.5)  # One hop away, and two.


def near_named(space: Space, scope_ids: list[int], query: str) -> dict[int, float]:
    """The closeness of each fact, by its id."""
    sight, keys = Sight(space, scope_ids), set(possible_names(query))
    by_key = sight.rows.filter(key__in=keys).values_list("node", flat=True)[:MAX_NAMED]
    by_alias = sight.aliases.filter(key__in=keys).values_list("entity__node", flat=True)[:MAX_NAMED]
    nodes = set(by_key.union(by_alias))
    near: dict[int, float] = {}
    for closeness in CLOSENESS:
        rows = sight.row_ids(nodes)
        found = [
            hop for backwards in (False, True) for hop in hops(sight, rows, backwards, limit=EDGES_PER_HOP)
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
