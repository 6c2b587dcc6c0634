"""Statements in different words, which can be suspected of repeating or contradicting but never known to."""

from facts.meaning import lexicon
from facts.meaning.difference import Difference
from facts.meaning.parts import Shape
from facts.meaning.reading import Reading
from facts.meaning.verdict import Verdict

ALIKE = 0.75
VERY_ALIKE = 0.88
INTERCHANGEABLE = 0.94

_SINGLE = lexicon.ATTRIBUTES | lexicon.WHEREABOUTS
_LONGEST = 9


def judge_rewording(old: Reading, new: Reading, change: Difference, cosine: float) -> Verdict:
    shared = old.concepts & new.concepts
    if new.changed and not old.past and (shared & _SINGLE or (shared and cosine >= ALIKE)):
        return Verdict.MAYBE_CONFLICT
    if cosine < (ALIKE if max(len(old.terms), len(new.terms)) <= _LONGEST else VERY_ALIKE):
        return Verdict.DISTINCT
    if _particulars_differ(old, new) or _qualified_differently(old, new):
        return Verdict.DISTINCT
    if old.negative != new.negative:
        return (
            Verdict.DISTINCT
            if _is_another_thing(old, change) and cosine < VERY_ALIKE
            else Verdict.MAYBE_CONFLICT
        )
    if _adds_detail(old, new) or (_is_another_thing(old, change) and cosine < INTERCHANGEABLE):
        return Verdict.DISTINCT
    return Verdict.MAYBE_SAME


def _particulars(reading: Reading, *shapes: Shape) -> set[str]:
    return {term.key for term in reading.terms if term.shape in shapes}


def _particulars_differ(old: Reading, new: Reading) -> bool:
    """Whether each has a number, date or name that the other lacks."""
    for shapes in ((Shape.NUMBER, Shape.TIME, Shape.CODE, Shape.CONTACT), (Shape.NAME,)):
        one, other = _particulars(old, *shapes), _particulars(new, *shapes)
        if one - other and other - one:
            return True
    return _particulars(old, Shape.SYMBOL) != _particulars(new, Shape.SYMBOL)


def _qualified_differently(old: Reading, new: Reading) -> bool:
    one, other = old.concepts & lexicon.PERIODS, new.concepts & lexicon.PERIODS
    if one and other and one.isdisjoint(other):
        return True
    if bool(old.concepts & lexicon.CONDITIONS) != bool(new.concepts & lexicon.CONDITIONS):
        shorter = min(old.concepts, new.concepts, key=len)
        return 2 * len(old.concepts & new.concepts) > len(shorter)
    return False


def _adds_detail(old: Reading, new: Reading) -> bool:
    return old.concepts < new.concepts or new.concepts < old.concepts


def _is_another_thing(old: Reading, change: Difference) -> bool:
    """Whether one sentence frame is filled with other nouns, as by two allergies."""
    if not change.old or not change.new or not change.frame:
        return False
    verb_kept = bool(change.after) if old.korean else bool(change.before) or not change.old[0].role
    if max(len(change.old), len(change.new)) <= 2:
        return (verb_kept or len(change.old) == len(change.new) == 1) and change.old[0].role == change.new[
            0
        ].role
    return [term.role for term in change.old] == [term.role for term in change.new]
