"""What two statements share, and what each has alone."""

from dataclasses import dataclass

from facts.meaning.language import Tag, Term
from facts.meaning.reading import Reading


@dataclass(frozen=True, slots=True)
class Difference:
    shared: list[Term]
    old: list[Term]
    new: list[Term]

    @classmethod
    def of(cls, old: Reading, new: Reading) -> "Difference":
        return cls(
            shared=[
                term for term in old.terms if term.concept in new.concepts and Tag.LIGHT not in term.tags
            ],
            old=_unmatched(old, new),
            new=_unmatched(new, old),
        )

    def on_both_sides(self, *tags: Tag) -> bool:
        return has(self.old, *tags) and has(self.new, *tags)


def has(terms: list[Term], *tags: Tag) -> bool:
    return any(not term.tags.isdisjoint(tags) for term in terms)


def _unmatched(reading: Reading, other: Reading) -> list[Term]:
    own = [
        term for term in reading.terms if term.concept not in other.concepts and Tag.LIGHT not in term.tags
    ]
    stems = {stem for term in other.terms if term.concept not in reading.concepts for stem in _stems(term)}
    return [term for term in own if stems.isdisjoint(_stems(term))]


def _stems(term: Term) -> set[bytes]:
    """Related words differ only at the very end: asthma and asthmatic, 당뇨 and 당뇨병.

    Lengths are in UTF-8, where a syllable counts for three Latin letters.
    """
    if has([term], Tag.LITERAL, Tag.NAME, Tag.TIME):
        return set()
    letters = term.concept.encode()
    return {letters[:length] for length in range(max(len(letters) - 3, 6), len(letters) + 1)}
