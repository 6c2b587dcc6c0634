"""Whether a model's sentence says only what its quote says, read with the clauses around it.

Numbers and names must be there exactly. Every other word needs one that is near it in meaning, in any language.
"""

import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from facts.embedding.embedders import built_in
from facts.meaning.language import Tag, Term
from facts.meaning.reading import LONGEST_STATEMENT, read
from facts.overlap import rarity, weighted

DIGITS = re.compile(r"\d+(?:\.\d+)?")
SENTENCE = re.compile(rf"[^?\n]{{1,{LONGEST_STATEMENT}}}(?!\w)")
# A sentence scores its cosine with the source, less the gap of its least supported word. Translations score lower.
SUPPORTED, INVENTED, TRANSLATION_ALLOWANCE = 0.65, 0.5, 0.1
SYNONYM_GAP, DOUBTFUL_GAP = 0.2, 0.24
# These say how a thing stands to someone, as a rewrite must: "Prefers", "Lives in". The thing itself is checked.
FRAMING = {Tag.LIGHT, Tag.CHOICE, Tag.PLACE}
QUALIFYING = (Tag.PERSON, Tag.HEDGE, Tag.OTHER_TIME, Tag.CONDITION)


class Support(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    FULL = 2


def support(content: str, quote: str, context: Sequence[str] = ()) -> Support:
    if content.casefold().rstrip(".") == quote.casefold().rstrip("."):
        return Support.FULL
    stated, quoted, around = terms(content), terms(quote), terms("\n".join(context))
    return min(
        of_numbers(numbers(stated), numbers(quoted), numbers(around)),
        of_polarity(stated, quoted, around, quote),
        of_qualifiers(content, stated, quoted),
        of_roles(stated, quoted),
        of_substance(content, quote, context, stated, [*quoted, *around]),
    )


def mentions(text: str, name: str) -> bool:
    """Whether the text names an entity, perhaps in another language."""
    named, said = terms(name), terms(text)
    new = [term.word for term in unsaid(named, said, text)]
    return (
        numbers(named) <= numbers(said)
        and widest_gap(new, [term.word for term in said] + text.split()) < SYNONYM_GAP
    )


def terms(text: str) -> list[Term]:
    """Only a short statement is parsed, so questions and long texts are read in pieces."""
    return [term for piece in SENTENCE.findall(text) for term in read(piece).terms]


def numbers(said: Sequence[Term]) -> set[float]:
    return {float(each) for term in said for each in DIGITS.findall(term.word)}


def of_numbers(stated: set[float], quoted: set[float], around: set[float]) -> Support:
    """A number may be worked out ("twins"), but not put in the place of another."""
    if stated - quoted - around:
        return Support.NONE if (quoted | around) - stated else Support.DOUBTFUL
    return Support.DOUBTFUL if stated and quoted and not stated & quoted else Support.FULL


def of_polarity(stated: list[Term], quoted: list[Term], around: list[Term], quote: str) -> Support:
    """Words that both have must agree. With none in common, as in a translation or a bare "No", the wholes must."""
    said = {(term.concept, is_denied(term)) for term in quoted}
    shared = [term for term in stated if term.concept in dict(said)]
    if any((term.concept, is_denied(term)) not in said for term in shared):
        return Support.DOUBTFUL
    denies = any(map(is_denied, stated))
    was_denied = any(map(is_denied, quoted)) or read(quote).negative
    if denies and not (was_denied or any(map(is_denied, around))):
        return Support.DOUBTFUL
    return Support.DOUBTFUL if was_denied and not (denies or shared) else Support.FULL


def is_denied(term: Term) -> bool:
    return term.negated != term.antonym


def of_qualifiers(content: str, stated: list[Term], quoted: list[Term]) -> Support:
    """A quote such as "my son might…" is neither about the customer nor certain."""
    left_out = [term for term in quoted if term.word not in content.casefold()]
    is_lost = any(has(left_out, tag) and not has(stated, tag) for tag in QUALIFYING)
    return Support.DOUBTFUL if is_lost else Support.FULL


def has(said: list[Term], tag: Tag) -> bool:
    return any(tag in term.tags for term in said)


def of_roles(stated: list[Term], quoted: list[Term]) -> Support:
    """From Leeds to York is not from York to Leeds."""
    was = {term.concept: term.role for term in quoted}
    now = {term.concept: term.role for term in stated}
    moves = {(was[each], now[each]) for each in was.keys() & now.keys() if was[each] != now[each]}
    is_swapped = any(old and new and (new, old) in moves for old, new in moves)
    return Support.DOUBTFUL if is_swapped else Support.FULL


def of_substance(
    content: str, quote: str, context: Sequence[str], stated: list[Term], said: list[Term]
) -> Support:
    source = "\n".join(dict.fromkeys([*context, quote]))
    new, is_translated = unsaid(stated, said, source), read(content).language is not read(quote).language
    if has(new, Tag.NAME) and not is_translated:
        return Support.NONE
    vectors = built_in().embed([content, quote, source, *(f"{each} {quote}" for each in context)])
    gap = widest_gap([term.word for term in new], [*(term.word for term in said), *source.split()])
    score = (vectors[1:] @ vectors[0]).max() - gap + TRANSLATION_ALLOWANCE * is_translated
    if score < INVENTED:
        return Support.NONE
    # Monday is as near to Friday, and a son to a daughter, as any synonym.
    is_replaced = not is_translated and (has(new, Tag.PERSON) or (has(new, Tag.TIME) and has(said, Tag.TIME)))
    return Support.DOUBTFUL if is_replaced or score < SUPPORTED or gap >= DOUBTFUL_GAP else Support.FULL


def unsaid(stated: list[Term], said: list[Term], source: str) -> list[Term]:
    concepts, words = {term.concept for term in said}, weighted(source)
    return [
        term
        for term in stated
        if term.concept not in concepts
        and term.tags.isdisjoint({Tag.LITERAL, *FRAMING})
        and not weighted(term.word).keys() <= words.keys()
    ]


def widest_gap(new: list[str], said: list[str]) -> float:
    """How far the least supported word is from any that was said. A rare word counts for more."""
    if not new:
        return 0
    vectors = built_in().embed([*new, *dict.fromkeys(said)])
    nearest = (vectors[: len(new)] @ vectors[len(new) :].T).max(axis=1)
    return float(np.max((1 - nearest) * np.sqrt([rarity(word) for word in new])))
