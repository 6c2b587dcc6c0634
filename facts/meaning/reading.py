"""One text, analysed once for all its comparisons."""

import re
from dataclasses import dataclass
from functools import lru_cache

from facts.meaning import english, english_numbers, korean, lexicon, tokens
from facts.meaning.parts import Clause, Term, Wording

LONGEST_STATEMENT = 300

_HANGUL = re.compile("[가-힣\u1100-\u11ff]")
_SENTENCE_BREAK = re.compile(r"(?<!\bDr)(?<!\bM[rs])(?<!\bSt)(?<!Mrs)(?<!\b\w)[.!?]\s+\S")
_FIRST_WORD = re.compile(r"\s*(he|she)\b", re.IGNORECASE)
_INDEFINITE = re.compile(r"\s*(an?|one|another|someone|somebody|어떤|한|어느)\s(?!달|번)", re.IGNORECASE)
_ASIDES = lexicon.CURRENT | lexicon.CHANGES


@dataclass(frozen=True, slots=True)
class Reading:
    korean: bool
    wordings: tuple[Wording, ...]
    words: frozenset[str]
    # Only one short sentence is understood well enough to judge more than its wording.
    simple: bool
    question: bool
    terms: tuple[Term, ...]
    keys: tuple[str, ...]
    concepts: frozenset[str]
    literals: frozenset[str]
    pronoun: str
    negations: int
    negative: bool
    past: bool
    changed: bool
    current: bool
    # "A card is locked" does not say which.
    indefinite: bool
    verb_first: bool
    complement: int | None


def read(text: str) -> Reading:
    return _read_short(text) if len(text) <= 5 * LONGEST_STATEMENT else _read_long(text)


def _read(text: str) -> Reading:
    is_korean = bool(_HANGUL.search(text))
    simple = len(text) <= LONGEST_STATEMENT and not _SENTENCE_BREAK.search(text)
    words, wordings, clause = (_parse_korean if is_korean else _parse_english)(text, simple)
    terms = tuple(term for term in clause.terms if term.concept not in _ASIDES)
    complement = clause.complement
    if complement is not None:
        complement -= sum(term.concept in _ASIDES for term in clause.terms[:complement])
    pronoun = _FIRST_WORD.match(text)
    return Reading(
        korean=is_korean,
        wordings=wordings,
        words=frozenset(words) - tokens.PUNCTUATION,
        simple=simple,
        question="?" in words,
        terms=terms,
        keys=tuple(term.key for term in terms),
        concepts=frozenset(term.concept for term in terms),
        literals=frozenset(word for word in words if _is_literal(word)),
        pronoun=pronoun[1].lower() if pronoun else "",
        negations=clause.negations,
        negative=(clause.negations + sum(term.opposite for term in terms)) % 2 == 1,
        past=clause.past,
        changed=any(term.concept in lexicon.CHANGES for term in clause.terms),
        current=any(term.concept in lexicon.CURRENT for term in clause.terms),
        indefinite=bool(_INDEFINITE.match(text)),
        verb_first=clause.verb_first,
        complement=complement,
    )


_read_short = lru_cache(maxsize=1024)(_read)
_read_long = lru_cache(maxsize=16)(_read)


def _parse_korean(text: str, simple: bool) -> tuple[list[str], tuple[Wording, ...], Clause]:
    spelled = korean.spell_out(text)
    return spelled, korean.wordings(spelled), korean.clause(spelled) if simple else Clause()


def _parse_english(text: str, simple: bool) -> tuple[list[str], tuple[Wording, ...], Clause]:
    spelled = english.spell_out(tokens.tokenise(english_numbers.standardise(text)))
    clause = english.clause(spelled) if simple else Clause()
    return [word for word, _ in spelled], english.wordings(spelled), clause


def _is_literal(word: str) -> bool:
    """Numbers, codes, addresses and symbols, which no rewording changes."""
    return not word.isalpha() and word not in tokens.PUNCTUATION and "'" not in word
