"""One text, analysed once for all its comparisons."""

import re
from dataclasses import dataclass
from functools import lru_cache

from facts.meaning import english, korean, tokens
from facts.meaning.language import Clause, Language, Tag, Term, Wording

# A text is read in the first language whose script it uses, or else in the last.
LANGUAGES: tuple[Language, ...] = (korean, english)
LONGEST_STATEMENT = 300

_SENTENCE_BREAK = re.compile(r"(?<!\b[A-Z][a-z])(?<!Mrs)(?<!\b\w)[.!?]\s+\S")
_ARROW = " → "  # Extraction stores a short answer as "question → answer".


@dataclass(frozen=True, slots=True)
class Reading:
    language: Language
    wordings: list[Wording]
    words: frozenset[str]
    clause: Clause  # Empty unless the text is a short statement.
    terms: list[Term]  # Those of the clause, without the words that announce a change.
    concepts: frozenset[str]
    changed: bool
    one_sentence: bool
    question: "Reading | None"
    answer: "Reading | None"

    @property
    def negative(self) -> bool:
        return (self.clause.negations + sum(term.antonym for term in self.terms)) % 2 == 1

    @property
    def literals(self) -> set[str]:
        return {word for word in self.words if not word.isalpha() and "'" not in word}

    def tagged(self, *tags: Tag) -> set[str]:
        return {term.concept for term in self.terms if not term.tags.isdisjoint(tags)}


def is_one_sentence(text: str) -> bool:
    """Only such a text can surely contradict another."""
    return len(text) <= LONGEST_STATEMENT and "?" not in text and not _SENTENCE_BREAK.search(text)


def read(text: str) -> Reading:
    return _read_short(text) if len(text) <= 5 * LONGEST_STATEMENT else _read_long(text)


def _read(text: str) -> Reading:
    text = tokens.normalise(text)
    language = next((each for each in LANGUAGES if each.SCRIPT.search(text)), LANGUAGES[-1])
    question = answer = None
    if text.count(_ARROW) == 1:
        asked, answered = text.split(_ARROW)
        asked = asked.rstrip("? ")
        question, answer, text = read(asked), read(answered), asked + _ARROW + answered
    simple = len(text) <= LONGEST_STATEMENT and "?" not in text
    clause = language.parse(text.replace(_ARROW, " ")) if simple else Clause()
    has_attribute = any(Tag.ATTRIBUTE in term.tags for term in clause.terms)
    changes = {Tag.CHANGE, Tag.NEW} if has_attribute else {Tag.CHANGE}
    terms = [term for term in clause.terms if term.tags.isdisjoint(changes)]
    return Reading(
        language=language,
        wordings=language.wordings(text),
        words=frozenset(map(tokens.plain, tokens.tokenise(text))) - tokens.PUNCTUATION,
        clause=clause,
        terms=terms,
        concepts=frozenset(term.concept for term in terms),
        changed=len(terms) < len(clause.terms),
        one_sentence=not answer and is_one_sentence(text),
        question=question,
        answer=answer,
    )


_read_short = lru_cache(maxsize=1024)(_read)
_read_long = lru_cache(maxsize=16)(_read)
