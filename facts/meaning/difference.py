"""Where two statements differ."""

from dataclasses import dataclass

from facts.meaning.parts import Term
from facts.meaning.reading import Reading


@dataclass(frozen=True, slots=True)
class Difference:
    """What both begin and end with, and what each has in between."""

    before: tuple[Term, ...]
    old: tuple[Term, ...]
    new: tuple[Term, ...]
    after: tuple[Term, ...]

    @property
    def frame(self) -> set[str]:
        return {term.concept for term in self.before + self.after}


def difference(old: Reading, new: Reading) -> Difference:
    start = _shared_run(old.keys, new.keys)
    end = _shared_run(old.keys[start:][::-1], new.keys[start:][::-1])
    old_end, new_end = len(old.terms) - end, len(new.terms) - end
    return Difference(
        old.terms[:start], old.terms[start:old_end], new.terms[start:new_end], old.terms[old_end:]
    )


def _shared_run(one: tuple[str, ...], other: tuple[str, ...]) -> int:
    for index, (left, right) in enumerate(zip(one, other, strict=False)):
        if left != right:
            return index
    return min(len(one), len(other))
