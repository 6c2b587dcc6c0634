"""Statements in different words. These can be suspected of repeating a fact, but are never folded."""

from facts.meaning.difference import Difference, has
from facts.meaning.language import Tag, Term
from facts.meaning.reading import Reading
from facts.meaning.verdict import Verdict

# The least cosine for a doubt, by how the words differ.
SAME_WORDS = 0.68
REPHRASED = 0.78
DETAIL_ADDED = 0.86
OTHER_PREDICATE = 0.86
OTHER_ARGUMENT = 0.99
LONG = 0.92
LONGEST_PHRASE = 8
# Among few facts, one is rarely near by chance, so a lower cosine is enough.
LENIENCY = 0.08


def judge_rewording(old: Reading, new: Reading, change: Difference, cosine: float, among: float) -> Verdict:
    if any(change.on_both_sides(tag) for tag in (Tag.LITERAL, Tag.NAME, Tag.TIME, Tag.PERSON)):
        return Verdict.DISTINCT
    if cosine < _least_cosine(old, new, change) - LENIENCY / among**0.5:
        return Verdict.DISTINCT
    # "Allergic to peanuts" is not denied by "Can't eat peanuts, is allergic", which negates another word.
    negated_elsewhere = any(term.negated or term.antonym for term in change.old + change.new)
    opposed = old.negative != new.negative and not negated_elsewhere
    return Verdict.MAYBE_CONFLICT if opposed else Verdict.MAYBE_SAME


def _least_cosine(old: Reading, new: Reading, change: Difference) -> float:
    if not change.old and not change.new:
        return SAME_WORDS
    if max(len(old.terms), len(new.terms)) > LONGEST_PHRASE:
        return LONG
    if not change.old or not change.new:
        return DETAIL_ADDED
    if _same_frame(old, new, change):
        predicates = all(any(term.predicate for term in side) for side in (change.old, change.new))
        return OTHER_PREDICATE if predicates else OTHER_ARGUMENT
    return REPHRASED


def _same_frame(old: Reading, new: Reading, change: Difference) -> bool:
    """Whether one sentence is filled in with other words, as in "Allergic to peanuts" and "Allergic to latex"."""
    return _frame(old, change.old) == _frame(new, change.new)


def _frame(reading: Reading, own: list[Term]) -> list[str]:
    frame: list[str] = []
    for term in reading.terms:
        part = "…" if term in own else term.concept
        if frame[-1:] != [part] and not has([term], Tag.ADDITION):
            frame.append(part)
    return frame
