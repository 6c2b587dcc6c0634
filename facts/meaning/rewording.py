"""Statements in different words, which can be suspected of repeating or contradicting but never known to."""

from facts.meaning import lexicon
from facts.meaning.difference import Difference
from facts.meaning.parts import Shape
from facts.meaning.reading import Reading
from facts.meaning.verdict import Verdict

MOSTLY_MATCHED = 0.68
ALIKE = 0.73
VERY_ALIKE = 0.88
INTERCHANGEABLE = 0.78
LONG_AND_ALIKE = 0.92

_SINGLE = lexicon.ATTRIBUTES | lexicon.WHEREABOUTS
_LONGEST = 8
_ALIKE_AFTER_CHANGE = 0.76
_PER_UNMATCHED_WORD = 0.015
# Among few facts, one is rarely near by chance, so a lower cosine is enough for a doubt.
_LENIENCY = 0.08
_HAVING = {"has", "have", "있음", "있어요", "있다", "있습니다"}


def judge_rewording(old: Reading, new: Reading, change: Difference, cosine: float, among: float) -> Verdict:
    shared = old.concepts & new.concepts
    if _announces_a_change(old, new, cosine):
        return Verdict.MAYBE_CONFLICT
    if cosine < _least_cosine(old, new) - _LENIENCY / among**0.5:
        return Verdict.DISTINCT
    if _particulars_differ(old, new) or _qualified_differently(old, new):
        return Verdict.DISTINCT
    if _is_another_thing(old, new, change) and not _may_be_synonyms(old, change, cosine):
        return Verdict.DISTINCT
    if old.negative != new.negative and (shared or cosine >= VERY_ALIKE):
        return Verdict.MAYBE_CONFLICT
    return Verdict.DISTINCT if _adds_detail(old, new) else Verdict.MAYBE_SAME


def _announces_a_change(old: Reading, new: Reading, cosine: float) -> bool:
    if not new.changed or old.past or max(len(old.terms), len(new.terms)) > _LONGEST:
        return False
    shared = old.concepts & new.concepts
    return bool(shared & _SINGLE) or (bool(shared - lexicon.LIGHT) and cosine >= _ALIKE_AFTER_CHANGE)


def _least_cosine(old: Reading, new: Reading) -> float:
    """The less the words suggest a rewording, the more the embeddings must."""
    length = max(len(old.terms), len(new.terms))
    if length > _LONGEST:
        return LONG_AND_ALIKE
    if (old.concepts ^ new.concepts) & lexicon.EMPLOYER:
        return VERY_ALIKE
    if not (old.concepts & new.concepts) - lexicon.LIGHT and (length <= 2 or _parallel(old, new)):
        return INTERCHANGEABLE
    return _cosine_for_overlap(old, new)


def _cosine_for_overlap(old: Reading, new: Reading) -> float:
    """A shared subject alone lifts the cosine, most of all in Korean, so each unmatched word asks for more."""
    one, other = old.concepts - lexicon.LIGHT, new.concepts - lexicon.LIGHT
    fewer, more = sorted((len(one - other), len(other - one)))
    if fewer <= 1 and len(one & other) >= 2:
        return MOSTLY_MATCHED
    if not old.korean or fewer < 2:
        return ALIKE
    return min(ALIKE + _PER_UNMATCHED_WORD * (fewer + more - 2), LONG_AND_ALIKE)


def _parallel(old: Reading, new: Reading) -> bool:
    return [term.role for term in old.terms] == [term.role for term in new.terms]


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
    nested = old.concepts < new.concepts or new.concepts < old.concepts
    return nested and not old.concepts ^ new.concepts <= lexicon.LIGHT


def _may_be_synonyms(old: Reading, change: Difference, cosine: float) -> bool:
    if len(change.old) != len(change.new) and cosine >= LONG_AND_ALIKE:
        return True
    return cosine >= INTERCHANGEABLE and _in_predicate(old, change) and not change.frame & lexicon.MANY_VALUED


def _in_predicate(old: Reading, change: Difference) -> bool:
    """Two things said of one subject may be synonyms or opposites that the word lists lack."""
    if {term.concept for term in change.old + change.new} <= lexicon.HEDGES:
        return False
    if old.korean:
        return not change.after
    if old.verb_first:
        return not change.before
    return len(change.before) == old.complement and not change.old[0].role


def _is_another_thing(old: Reading, new: Reading, change: Difference) -> bool:
    """Whether one sentence frame is filled with other nouns, as by two allergies."""
    if not change.old or not change.new:
        return False
    if any({term.concept for term in side} <= lexicon.LIGHT for side in (change.old, change.new)):
        return False
    if not change.frame:
        return bool(old.words & new.words & _HAVING) and max(len(change.old), len(change.new)) <= 2
    verb_kept = bool(change.after) if old.korean else bool(change.before) or not change.old[0].role
    if max(len(change.old), len(change.new)) <= 2:
        same_role = change.old[0].role == change.new[0].role
        return same_role and (verb_kept or len(change.old) == len(change.new) == 1)
    return [term.role for term in change.old] == [term.role for term in change.new]
