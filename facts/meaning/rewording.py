"""Statements in different words. These can be suspected of repeating a fact, but are never folded."""

import math

from facts.meaning.difference import Difference, has
from facts.meaning.language import Tag, Term
from facts.meaning.reading import Reading
from facts.meaning.verdict import Verdict

# The least cosine for a doubt, by how the words differ.
SAME_WORDS = 0.68  # "Has a peanut allergy", "Is allergic to peanuts"
REPHRASED = 0.75  # "Works nights", "Is on the late shift"
EXPANDED = 0.82  # "Has diabetes", "Was diagnosed with diabetes"
NOTHING_SHARED = 0.85  # "Is pregnant", "Is expecting a baby"
DETAIL_ADDED = 0.92  # "Likes the app", "Likes the app on the tablet"
OTHER_PREDICATE = 0.92  # "Fixed the tap", "Repaired the tap"
ONE_OF_MANY = 0.92  # "Allergic to peanuts", "Has a latex allergy"
OTHER_ARGUMENT = math.inf  # "Allergic to peanuts", "Allergic to latex"
# Long statements on one subject are near whatever they say, so each further unmatched word raises the bar.
FREE_WORDS, PER_WORD = 5, 0.02
OTHER_TENSE = 0.04
# Among few facts, one is rarely near by chance, so a lower cosine is enough, above all with a word in common.
LENIENCY = 0.08


def judge_rewording(old: Reading, new: Reading, change: Difference, cosine: float, among: float) -> Verdict:
    least = _least_cosine(old, new, change) - (LENIENCY if change.shared else LENIENCY / 3) / among**0.5
    least += PER_WORD * max(len(change.old) + len(change.new) - FREE_WORDS, 0)
    least += OTHER_TENSE * (old.clause.past != new.clause.past)
    if cosine < least or _particulars_differ(change):
        return Verdict.DISTINCT
    # "Can't eat peanuts, is allergic" does not deny "Allergic to peanuts", because it negates another word.
    shared = {term.concept for term in change.shared}
    denied = any(term.antonym or term.negated for term in old.terms + new.terms if term.concept in shared)
    if not denied or old.negative == new.negative:
        return Verdict.MAYBE_SAME
    return Verdict.DISTINCT if _name_two_of_many(change) else Verdict.MAYBE_CONFLICT


def _name_two_of_many(change: Difference) -> bool:
    """As "Allergic to sesame" and "Not allergic to latex" do."""
    roles = [{term.role for term in side} - {""} for side in (change.old, change.new)]
    return all(Tag.MANY in term.tags for term in change.shared) and bool(roles[0] & roles[1])


def _particulars_differ(change: Difference) -> bool:
    if any(change.on_both_sides(tag) for tag in (Tag.LITERAL, Tag.NAME, Tag.PERSON)):
        return True
    if has(change.old, Tag.CONDITION) != has(change.new, Tag.CONDITION):
        return False  # "While at work" may stand for "in the daytime".
    return change.on_both_sides(Tag.TIME)


def _least_cosine(old: Reading, new: Reading, change: Difference) -> float:
    fewer, more = sorted((len(change.old), len(change.new)))
    if not more:
        return SAME_WORDS
    if not fewer:
        if not (_is_within(old, new) or _is_within(new, old)):
            return EXPANDED
        return OTHER_ARGUMENT if has(change.old + change.new, Tag.CONDITION) else DETAIL_ADDED
    same_frame = _frame(old, change.old) == _frame(new, change.new)
    if not change.shared:
        if same_frame and fewer == more <= 2:
            return OTHER_ARGUMENT
        return NOTHING_SHARED if more == 1 or (same_frame and fewer <= 2) else REPHRASED
    if same_frame:
        predicates = all(any(term.predicate for term in side) for side in (change.old, change.new))
        return OTHER_PREDICATE if predicates else OTHER_ARGUMENT
    return ONE_OF_MANY if fewer == 1 and has(change.shared, Tag.MANY) else REPHRASED


def _is_within(part: Reading, whole: Reading) -> bool:
    """Whether all the words of one are in the other, in the same order and the same roles."""
    remaining = ((term.concept, term.role) for term in whole.terms)
    return all((term.concept, term.role) in remaining for term in part.terms)


def _frame(reading: Reading, own: list[Term]) -> list[str]:
    """The statement with a gap for each run of its own words: "allergic to …"."""
    frame: list[str] = []
    for term in reading.terms:
        if term not in own:
            frame.append(term.concept)
        elif frame[-1:] != ["…"]:
            frame.append("…")
    return frame + sorted({term.role for term in own} - {"", "topic", "subject", "object"})
