"""Small measures of a piece of text."""

import re
from collections import defaultdict
from collections.abc import Iterable

from facts.meaning import hangul, lexicon
from runs.extraction.cues import talk

PLACEHOLDER = re.compile(r"\[[A-Z_]+\]")
_WORD = re.compile(r"[가-힣]+|[^\W_가-힣]+")
_HANGUL = re.compile("[가-힣]")
_ECHO_SHARE = 0.6
_MOST_FACTS_PER_WORD = 50


def is_korean(text: str) -> bool:
    return bool(_HANGUL.search(text))


def tidy(text: str) -> str:
    return " ".join(text.split())


def bare(text: str) -> str:
    """The text as the cues expect it: single spaces, and no punctuation after the last word."""
    return tidy(text).rstrip(" .,;:!?？~…")


def content_words(text: str) -> list[str]:
    words = _WORD.findall(PLACEHOLDER.sub(" ", text).lower())
    return [word for word in words if word not in talk.EMPTY_WORDS]


def roots(text: str) -> set[str]:
    """Two syllables stand for a Korean word, whose particles and endings come after them."""
    return {word[:2] if hangul.is_hangul(word) else lexicon.stem(word) for word in content_words(text)}


class Briefing:
    """What the agent was told, indexed so that a long briefing is not reread for every sentence."""

    def __init__(self, facts: Iterable[str]) -> None:
        self._facts: dict[str, list[set[str]]] = defaultdict(list)
        for fact in facts:
            words = roots(re.sub(r"\d{4}-\d\d-\d\d", " ", fact)) - {"custom", "고객"}
            for word in words:
                self._facts[word].append(words)

    def is_repeated_in(self, text: str) -> bool:
        said = roots(text)
        near = (fact for word in said for fact in self._facts.get(word, [])[:_MOST_FACTS_PER_WORD])
        return any(len(fact & said) >= min(3, len(fact) * _ECHO_SHARE) for fact in near)
