"""Statements made of the same concepts: restated, denied, or with their roles exchanged."""

from facts.meaning import lexicon
from facts.meaning.difference import Difference
from facts.meaning.parts import Shape
from facts.meaning.reading import Reading
from facts.meaning.verdict import Verdict
from facts.meaning.words import english, korean

_PREFIXES = english.NEGATIVE_PREFIXES + korean.NEGATIVE_PREFIXES
_DIRECTIONS = ({"to", "from"}, {"by", "from"}, {"in", "from"}, {"subject", "object"}, {"to", "by"})
# "Some are late" and "Some are not late" are both true.
_PARTIAL = lexicon.HEDGES - lexicon.concepts("always every must should usually 항상 모든 보통 주로")


def judge_same_concepts(old: Reading, new: Reading) -> Verdict:
    opposed = old.negative != new.negative
    if _preference_reversed(old, new):
        return Verdict.MAYBE_SAME if opposed else Verdict.CONFLICT
    if _roles_exchanged(old, new):
        return Verdict.DISTINCT
    if opposed:
        return denial(old, new)
    return Verdict.DISTINCT if _tense_differs(old, new) else Verdict.MAYBE_SAME


def _tense_differs(old: Reading, new: Reading) -> bool:
    """A Korean note in 함 reports a past event as often as a present one, unless it is of a lasting state."""
    if old.past == new.past:
        return False
    if not old.korean or old.concepts & (lexicon.WHEREABOUTS | lexicon.MANY_VALUED):
        return True
    return any(word.startswith(("있", "중")) for word in (new if old.past else old).words)


def denial(old: Reading, new: Reading) -> Verdict:
    if old.concepts & _PARTIAL:
        return Verdict.DISTINCT
    turns = abs(old.negations - new.negations) + sum(
        one.opposite != other.opposite for one, other in zip(old.terms, new.terms, strict=False)
    )
    in_order = old.keys == new.keys or (len(old.keys) == len(new.keys) and old.korean)
    sure = turns <= 1 and in_order and old.past == new.past and bool(old.terms)
    return Verdict.CONFLICT if sure and not _opposed_qualifier(old, new) else Verdict.MAYBE_CONFLICT


def _opposed_qualifier(old: Reading, new: Reading) -> bool:
    """A big dog does not rule out a small dog: opposites conflict only as the predicate."""
    for index, (one, other) in enumerate(zip(old.terms, new.terms, strict=False)):
        if one.concept == other.concept and one.opposite != other.opposite:
            if one.concept in lexicon.UNDOABLE or (one.concept == "open" and old.past):
                return True
            last = index == len(old.terms) - 1
            if old.korean:
                return not last
            return not (last or index in (0, old.complement) or old.terms[index + 1].role)
    return False


def negated_by_prefix(change: Difference) -> bool:
    if len(change.old) != 1 or len(change.new) != 1:
        return False
    one, other = change.old[0], change.new[0]
    if Shape.NAME in (one.shape, other.shape):
        return False
    return _negates(one.concept, other.concept) or _negates(other.concept, one.concept)


def _negates(word: str, concept: str) -> bool:
    roots = (word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix))
    shortest = 4 if word.isascii() else 2
    return any(len(root) >= shortest and concept in (root, lexicon.sense(root)[0]) for root in roots)


def _preference_reversed(old: Reading, new: Reading) -> bool:
    lesser = [{term.key for term in reading.terms if term.role == "than"} for reading in (old, new)]
    return all(lesser) and lesser[0] != lesser[1]


def _roles_exchanged(old: Reading, new: Reading) -> bool:
    roles = {term.key: term.role for term in old.terms}
    changed = [{roles[term.key], term.role} for term in new.terms if roles[term.key] != term.role]
    # An opposite verb brings its own preposition: subscribe to, unsubscribe from.
    same_verbs = [term.opposite for term in old.terms] == [term.opposite for term in new.terms]
    if sum(pair in _DIRECTIONS for pair in changed) > (0 if same_verbs else 1):
        return True
    if not old.korean and old.keys[0] != new.keys[0] and {old.keys[0], new.keys[0]} & lexicon.PEOPLE:
        return True
    if old.korean and sum("" not in pair for pair in changed) > 1:
        return True
    moved = [i for i, (one, other) in enumerate(zip(old.keys, new.keys, strict=False)) if one != other]
    if not moved or len(old.keys) != len(new.keys):
        return False
    same_frame = [term.role for term in old.terms] == [term.role for term in new.terms]
    return same_frame and not {"and", "or"} & set(old.keys[moved[0] : moved[-1]])


def judge_prefixed(old: Reading, new: Reading, change: Difference) -> Verdict:
    """Only some prefixes negate reliably in English: income is not the opposite of come."""

    predicate = not change.after or len(change.before) in (0, old.complement)
    reliable = old.korean or any(
        term.concept.startswith(("un", "non", "dis")) for term in change.old + change.new
    )
    sure = reliable and predicate and old.past == new.past and not old.concepts & _PARTIAL
    return Verdict.CONFLICT if sure else Verdict.MAYBE_CONFLICT
