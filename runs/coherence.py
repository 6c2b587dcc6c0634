"""Makes a prompt's items agree: what is repeated appears once, and what is in conflict appears together."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from facts import sql
from facts.meaning import Verdict, compare
from facts.meaning.reading import LONGEST_STATEMENT
from facts.models import Fact, Progress, Review
from facts.overlap import coverage
from facts.search.keywords import words
from runs.prompting import Item, age, is_vital, joined

SAME_WORDS, SAME_MEANING = 0.8, 0.9
URGENCY = {Progress.OPEN: 1, Progress.OVERDUE: 2}
Pair = tuple[int, int]


def reconciled(items: Sequence[Item], other_side: Callable[[Fact, Item], Item | None]) -> list[Item]:
    """In the order given. Each lists the `versions` that it stands for, and the older items that it `contradicts`.

    `other_side` makes an item of a fact that is in conflict with one of them, but was not among them.
    """
    by_id = {item["id"]: item for item in items}
    pairs = sql.open_pairs(list(by_id)) if by_id else []
    conflicts = [(one, other) for reason, _cosine, (one, other) in pairs if reason == Review.Reason.CONFLICT]
    missing = {
        pk: by_id[beside] for pair in conflicts for pk, beside in (pair, pair[::-1]) if pk not in by_id
    }
    for fact in Fact.objects.live().filter(id__in=missing).select_related("scope") if missing else []:
        if item := other_side(fact, missing[fact.pk]):
            by_id[fact.pk] = item
    kept = once(by_id, [*alike(by_id.values()), *duplicates(pairs, by_id)])
    for pair in conflicts:
        if all(pk in kept for pk in pair):
            older, newer = sorted((kept[pk] for pk in pair), key=age)
            if older is not newer and older["id"] not in newer["contradicts"]:
                newer["contradicts"].append(older["id"])
    return list({item["id"]: item for item in kept.values()}.values())


def once(by_id: dict[int, Item], same: Iterable[Pair]) -> dict[int, Item]:
    """For each id, the item that speaks for it: one that is overdue or open, or else the newest."""
    kept: dict[int, Item] = {}
    for group in joined(by_id, same):
        copies = [by_id[pk] for pk in group]
        best = max(copies, key=lambda item: (URGENCY.get(item["progress"], 0), age(item)))
        shared = {
            "importance": max(item["importance"] for item in copies),
            "versions": [item["version"] for item in copies],
        }
        kept |= dict.fromkeys(group, best | shared | {"contradicts": []})
    return kept


@lru_cache(maxsize=4_096)
def keywords_of(text: str) -> frozenset[str]:
    return frozenset(words(text))


def alike(items: Iterable[Item]) -> Iterator[Pair]:
    """Copies, and restatements that no write compared because they are in different scopes or spaces."""
    by_words = defaultdict(list)
    for item in items:
        text = item["content"]
        # The same event on another day is another event.
        day = item["day"] if item["kind"] == "event" else None
        by_words[keywords_of(text) if len(text) <= LONGEST_STATEMENT else text, day].append(item)
    for group in by_words.values():
        first = {item["content"]: item for item in reversed(group)}
        yield from ((first[item["content"]]["id"], item["id"]) for item in group)
        for one, other in combinations(first.values(), 2):
            is_apart = (one["space"], one["scope"]) != (other["space"], other["scope"])
            if is_apart and compare(one["content"], other["content"], 1) in (
                Verdict.SAME,
                Verdict.MAYBE_SAME,
            ):
                yield one["id"], other["id"]


def duplicates(pairs: Iterable[tuple[Any, ...]], by_id: dict[int, Item]) -> Iterator[Pair]:
    """Review's possible duplicates, where leaving out the older loses nothing. In doubt, an allergy is said twice."""
    for reason, cosine, sides in pairs:
        if reason == Review.Reason.DUPLICATE and all(pk in by_id for pk in sides):
            older, newer = sorted((by_id[pk] for pk in sides), key=age)
            if max(len(older["content"]), len(newer["content"])) > LONGEST_STATEMENT:
                continue
            is_close = (cosine or 0) >= SAME_MEANING and not is_vital(older)
            loses_number = any(
                map(str.isdecimal, keywords_of(older["content"]) - keywords_of(newer["content"]))
            )
            if not loses_number and (is_close or coverage(older["content"], newer["content"]) >= SAME_WORDS):
                yield older["id"], newer["id"]
