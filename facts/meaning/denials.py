"""A denial among other words, as people speak: "I'm not allergic to sesame after all, I got tested"."""

import re
from collections.abc import Iterator

from facts.meaning.difference import has
from facts.meaning.language import Tag, Term
from facts.meaning.reading import LONGEST_STATEMENT, Reading, read

MOST_CLAUSES = 5
_CLAUSE_END = re.compile(r"[,;.!](?:\s+|$)|$")
_NARROWING = Tag.CONDITION, Tag.TIME, Tag.OTHER_TIME, Tag.PERSON, Tag.HEDGE, Tag.LITERAL, Tag.NAME


def deny_in_part(older: str, newer: str) -> bool:
    """Whether a part of one denies a part of the other. It is never sure, since the rest may qualify it."""
    if max(len(older), len(newer)) > LONGEST_STATEMENT:
        return False
    olds, news = list(_parts(older)), list(_parts(newer))
    return any(_opposed(old, new) for old in olds for new in news)


def _parts(text: str) -> Iterator[Reading]:
    """Each clause, alone and with those before it, which may hold the question that it answers."""
    ends = list(dict.fromkeys(match.end() for match in _CLAUSE_END.finditer(text)))[:MOST_CLAUSES]
    for start, end in zip([0, *ends], ends, strict=False):
        yield from map(read, {text[start:end], text[:end]})


def _opposed(old: Reading, new: Reading) -> bool:
    if old.negative == new.negative or old.clause.past != new.clause.past:
        return False
    if old.tagged(Tag.HEDGE) or new.tagged(Tag.HEDGE):
        return False
    short, long = sorted(map(_content, (old, new)), key=len)
    claim = [term.concept for term in short]
    for start in range(len(long) - len(short) + 1) if len(short) > 1 else ():
        same, rest = long[start : start + len(short)], long[:start] + long[start + len(short) :]
        # "Does not like tea with milk" and "… on Mondays" leave "Likes tea" standing.
        is_narrowed = has(rest, *_NARROWING) or any(term.role for term in rest)
        if [term.concept for term in same] == claim and not is_narrowed:
            return any(term.negated for term in short + same)
    return False


def _content(reading: Reading) -> list[Term]:
    return [term for term in reading.terms if Tag.LIGHT not in term.tags]
