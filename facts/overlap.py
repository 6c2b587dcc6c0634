"""How much of one text is in another, counting rare words most."""

from functools import lru_cache

from facts.embedding.embedders import built_in
from facts.search.keywords import words

COMMON_SURPRISAL, RARE_SURPRISAL = 10.0, 20.0
TELLING = 0.3
STEM_LETTERS = 6  # So that "allergic" meets "allergy".


@lru_cache(maxsize=20_000)
def rarity(word: str) -> float:
    """From 0.05 for a common word to 1."""
    share = (built_in().surprisal(word) - COMMON_SURPRISAL) / (RARE_SURPRISAL - COMMON_SURPRISAL)
    return min(max(share, 0.05), 1.0)


def weighted(text: str) -> dict[str, float]:
    return {word[:STEM_LETTERS] if word.isalpha() else word: rarity(word) for word in words(text)}


def share_in(part: dict[str, float], whole: dict[str, float]) -> float:
    total = sum(part.values())
    return sum(weight for word, weight in part.items() if word in whole) / total if total else 0.0


def coverage(part: str, whole: str) -> float:
    return share_in(weighted(part), weighted(whole))


def telling_words(text: str) -> set[str]:
    """The rare ones. Of a Korean word only the start counts, since its ending says nothing of the subject."""
    starts = (next(iter(weighted(word).items()), ("", 0.0)) for word in text.split())
    return {word for word, weight in starts if weight >= TELLING}
