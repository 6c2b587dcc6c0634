"""What two statements share, and what each has alone."""

from dataclasses import dataclass

from facts.meaning.language import Tag, Term
from facts.meaning.reading import Reading

# Forms of one word begin alike, as "diabetes" and "diabetic" do. In UTF-8 this is six Latin letters or two syllables.
SHARED_BYTES = 6


@dataclass(frozen=True, slots=True)
class Difference:
    shared: list[Term]
    old: list[Term]
    new: list[Term]

    @classmethod
    def of(cls, old: Reading, new: Reading) -> "Difference":
        common = {*map(_root, old.terms)} & {*map(_root, new.terms)}
        return cls(
            shared=[term for term in old.terms if _root(term) in common],
            old=[term for term in old.terms if _root(term) not in common and Tag.LIGHT not in term.tags],
            new=[term for term in new.terms if _root(term) not in common and Tag.LIGHT not in term.tags],
        )

    def on_both_sides(self, *tags: Tag) -> bool:
        return has(self.old, *tags) and has(self.new, *tags)


def has(terms: list[Term], *tags: Tag) -> bool:
    return any(not term.tags.isdisjoint(tags) for term in terms)


def _root(term: Term) -> bytes:
    exact = has([term], Tag.LITERAL, Tag.NAME, Tag.TIME)
    return term.concept.encode(errors="replace")[: None if exact else SHARED_BYTES]
