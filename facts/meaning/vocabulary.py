"""Word lists, and looking a word up in them."""

from collections.abc import Callable, Mapping

from facts.meaning.language import Tag, Term


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


def paired(text: str) -> dict[str, str]:
    """Reads entries of the form `word:replacement`, where an underscore stands for a space."""
    return dict(entry.replace("_", " ").split(":") for entry in text.split())


class Vocabulary:
    def __init__(self, senses: str, tags: Mapping[Tag, str], stem: Callable[[str], str] = str) -> None:
        """`senses` holds groups of the form `synonyms | antonyms`, separated by semicolons."""
        self._stem = stem
        self._senses: dict[str, tuple[str, bool]] = {}
        for group in senses.split(";"):
            synonyms, _, antonyms = group.partition("|")
            concept = stem(synonyms.split()[0])
            self._senses |= {stem(word): (concept, False) for word in synonyms.split()}
            self._senses |= {stem(word): (concept, True) for word in antonyms.split()}
        self._tags: dict[str, frozenset[Tag]] = {}
        for tag, words in tags.items():
            for concept, _ in map(self._sense, words.split()):
                self._tags[concept] = self._tags.get(concept, frozenset()) | {tag}

    def __contains__(self, word: str) -> bool:
        return self._stem(word) in self._senses or self._stem(word) in self._tags

    def term(self, word: str, role: str = "", *, name: bool = False) -> Term:
        if not word.isalpha():
            return Term(word, word, frozenset({Tag.LITERAL}), role)
        concept, antonym = self._sense(word)
        tags = self._tags.get(concept, frozenset())
        if name and word not in self:
            tags = frozenset({Tag.NAME})
        return Term(word, concept, tags, role, antonym)

    def _sense(self, word: str) -> tuple[str, bool]:
        stem = self._stem(word)
        return self._senses.get(stem, (stem, False))
