"""Statements that differ in one place: a changed value, or a fact about something else."""

from itertools import takewhile

from facts.meaning import lexicon, places
from facts.meaning.difference import Difference, difference
from facts.meaning.parts import Shape, Term
from facts.meaning.reading import Reading
from facts.meaning.verdict import Verdict

_SINGLE = lexicon.ATTRIBUTES | lexicon.SELECTORS | lexicon.WHEREABOUTS
_ADDRESS_UNITS = {"동", "호", "층", "번지"}
_CONTACTS = lexicon.concepts("number 번호")
_SHAPES_BY_WEIGHT = (
    Shape.CONTACT,
    Shape.CODE,
    Shape.TIME,
    Shape.NUMBER,
    Shape.FREQUENCY,
    Shape.SYMBOL,
    Shape.NAME,
)
_PLACES = lexicon.concepts("residence address 주소 배송지")
_HOLDING = lexicon.concepts("use subscribe")


def judge_substitution(old: Reading, new: Reading, change: Difference) -> Verdict | None:
    """None if the words that differ may be a rewording."""
    shape, new_shape = shape_of(change.old), shape_of(change.new)
    if {shape, new_shape} <= {Shape.WORD, Shape.NAME}:
        return _judge_words(old, new, change)
    if shape is not new_shape:
        return None
    if old.past or new.past or shape is Shape.SYMBOL or _other_words_differ(change):
        moved = new.changed and not old.past and not change.frame.isdisjoint(_SINGLE)
        return Verdict.MAYBE_CONFLICT if moved else None
    if _is_a_model_or_version(old, change, shape):
        return Verdict.MAYBE_CONFLICT
    if _names_a_thing(old, change, shape) or (shape is Shape.TIME and change.frame & lexicon.WHEREABOUTS):
        return Verdict.DISTINCT
    units_differ = {term.unit for term in change.old} != {term.unit for term in change.new}
    if shape is Shape.NUMBER and units_differ and not change.frame & _PLACES:
        return Verdict.MAYBE_CONFLICT if _is_complement(old, change) else Verdict.DISTINCT
    if _has_one_value(old, change, shape):
        return Verdict.MAYBE_CONFLICT if _parts_of_one_address(change) else Verdict.CONFLICT
    return Verdict.DISTINCT if _holds_many(old, change, shape) else Verdict.MAYBE_CONFLICT


def names_two_things(old: Reading, change: Difference) -> bool:
    """Whether each says something of its own numbered thing, as of 주문 4412 and 주문 4413."""
    if not (old.korean and change.before and change.old and change.new and change.after):
        return False
    labels = all(t.shape is Shape.NUMBER and t.unit in ("", "번") for t in (change.old[0], change.new[0]))
    numbered = change.before[-1].concept in lexicon.NUMBERED
    differ = change.old[0].concept != change.new[0].concept
    return labels and numbered and differ and not change.frame & lexicon.SELECTORS


def is_recount(old: Reading, new: Reading) -> bool:
    """Whether each says only how many of one thing there are."""
    terms = old.terms + new.terms
    counts = len(terms) == 2 and all(term.shape is Shape.NUMBER and term.unit for term in terms)
    return counts and terms[0].unit == terms[1].unit and not (old.past or new.past)


def may_compete(old: Reading, new: Reading) -> bool:
    """Whether each names the one chosen thing of a kind, or a rank in the same thing."""
    if old.past or new.past or old.negative or new.negative:
        return False
    if not (old.concepts & lexicon.RANKS or old.concepts & lexicon.SELECTORS):
        return False
    change = difference(old, new)
    if not (change.frame and change.old and change.new):
        return False
    if all({term.concept for term in side} & lexicon.RANKS for side in (change.old, change.new)):
        return len(change.old) == len(change.new) == 1 and not change.frame & lexicon.EVENTS
    is_chosen = bool(old.concepts & new.concepts & lexicon.SELECTORS)
    is_value = _is_complement(old, change) or "only" in old.concepts & new.concepts
    return is_chosen and is_value and max(len(change.old), len(change.new)) <= 2


def shape_of(terms: tuple[Term, ...]) -> Shape:
    shapes = {term.shape for term in terms}
    return next((shape for shape in _SHAPES_BY_WEIGHT if shape in shapes), Shape.WORD)


def _other_words_differ(change: Difference) -> bool:
    if change.frame & _PLACES and shape_of(change.old) is Shape.NUMBER:
        return False
    old, new = ({t.key for t in side if t.shape is Shape.WORD} for side in (change.old, change.new))
    return not (old ^ new) <= lexicon.PERIODS


def _is_a_model_or_version(old: Reading, change: Difference, shape: Shape) -> bool:
    if old.negative:
        return False
    in_use = shape is Shape.CODE and bool(change.frame & _HOLDING) and not change.frame & lexicon.NUMBERED
    return in_use or (shape is Shape.NUMBER and "version" in change.frame and not old.complement)


def _parts_of_one_address(change: Difference) -> bool:
    """A floor and a flat number, or a street and a flat, do not replace each other."""
    old, new = (
        [(term.shape is Shape.NUMBER, term.unit in _ADDRESS_UNITS and term.unit) for term in side]
        for side in (change.old, change.new)
    )
    return bool(change.frame & _PLACES) and old != new


def _is_complement(reading: Reading, change: Difference) -> bool:
    return reading.complement is not None and 0 < reading.complement <= len(change.before)


def _names_a_thing(old: Reading, change: Difference, shape: Shape) -> bool:
    """Whether the value says which order, line or month is meant."""
    value = change.old[-1]
    if value.unit in _ADDRESS_UNITS and change.frame & _SINGLE:
        return False
    if _is_complement(old, change):
        subject = {term.concept for term in old.terms[: old.complement]}
        labelled = shape in (Shape.NUMBER, Shape.CODE) and value.unit in ("", "번")
        return labelled and bool(change.frame & lexicon.NUMBERED) and not subject & _SINGLE
    if old.complement is not None:
        return True
    neighbours = {term.concept for term in change.before[-1:] + change.after[:1]}
    if shape is Shape.TIME:
        return old.korean and value.role in ("", "genitive") and shape_of(change.after) is Shape.WORD
    if shape is Shape.CONTACT:
        return bool(neighbours & lexicon.NUMBERED)
    return shape is Shape.CODE or (shape is Shape.NUMBER and value.unit in ("", "번", "호"))


def _has_one_value(old: Reading, change: Difference, shape: Shape) -> bool:
    if old.negative:
        return False
    if change.frame & _PLACES and shape is Shape.NUMBER:
        return True
    if _is_complement(old, change):
        subject = {term.concept for term in old.terms[: old.complement]}
        return bool(subject & _SINGLE) or (shape is Shape.CONTACT and bool(subject & _CONTACTS))
    named = {term.concept for term in change.before[-1:] + change.after[:1]}
    return bool(named & lexicon.ATTRIBUTES) and not change.frame & lexicon.EVENTS


def _holds_many(old: Reading, change: Difference, shape: Shape) -> bool:
    if old.negative or (shape is Shape.TIME and change.frame & lexicon.MANY_VALUED):
        return True
    event = old.korean and old.complement is None and old.terms[-1].concept in lexicon.EVENTS
    return event and shape is not Shape.FREQUENCY and not change.frame & lexicon.HABITS


def _judge_words(old: Reading, new: Reading, change: Difference) -> Verdict | None:
    if (
        old.past
        or old.negative
        or (new.past and not new.changed)
        or max(len(change.old), len(change.new)) > 3
    ):
        return None
    if _is_whereabouts(old, change):
        return _judge_place(old, new, change)
    if _is_tier(old, change):
        return Verdict.CONFLICT if len(change.old) == len(change.new) == 1 else Verdict.MAYBE_CONFLICT
    if _is_complement(old, change) and (_is_complement(new, change) or new.changed):
        return _judge_complement(old, change)
    if _is_a_choice(old, change):
        return Verdict.MAYBE_CONFLICT if change.old[0].role == change.new[0].role else None
    return None


def _is_a_choice(old: Reading, change: Difference) -> bool:
    """Whether the verb takes one option, more often than not."""
    if len(change.old) > 1 and {term.concept for term in change.old} & lexicon.PERIODS:
        return False
    if "only" in change.frame:
        return True
    verbs = {term.concept for term in (change.after[-1:] if old.korean else change.before)}
    if verbs & lexicon.ROUTINES:
        return change.old[-1].role in ("by", "in") if old.korean else change.old[0].role != "for"
    return bool(verbs & lexicon.PREFER) and max(len(change.old), len(change.new)) <= 2


def _is_whereabouts(old: Reading, change: Difference) -> bool:
    if old.korean:
        placed = all(side[-1].role in ("in", "from", "by", "") for side in (change.old, change.new))
        return placed and len(change.after) == 1 and change.after[0].concept in lexicon.WHEREABOUTS
    return _is_complement(old, change) and old.terms[(old.complement or 0) - 1].concept in lexicon.WHEREABOUTS


def _judge_place(old: Reading, new: Reading, change: Difference) -> Verdict:
    sides = (change.old, change.new)
    concepts = [{term.concept for term in side} for side in sides]
    if any(side & lexicon.PERIODS for side in concepts) or shape_of(change.old + change.new) is Shape.TIME:
        return Verdict.DISTINCT
    named = all(side[-1].role if old.korean else shape_of(side) is Shape.NAME for side in sides)
    broad = [bool(side & lexicon.BROAD_PLACES) for side in concepts]
    if broad[0] != broad[1] and old.korean and not all(map(places.is_listed, sides)):
        return Verdict.DISTINCT
    if change.frame & _PLACES:
        homes = sides if old.korean else (_named_home(old), _named_home(new))
        moved = all(homes) and places.exclusive(*homes, homes=True)
        return Verdict.CONFLICT if moved else Verdict.MAYBE_CONFLICT
    return Verdict.CONFLICT if named and _are_two_employers(old, change) else Verdict.MAYBE_CONFLICT


def _named_home(reading: Reading) -> tuple[Term, ...]:
    """The whole name, since New York and New Jersey differ only in part of it."""
    return tuple(takewhile(lambda term: not term.role, reading.terms[reading.complement :]))


def _are_two_employers(old: Reading, change: Difference) -> bool:
    """A town or a kind of workplace may be where the other employer is."""
    sides = (change.old, change.new)
    if any(map(places.is_common, sides)) or places.is_listed(change.old) != places.is_listed(change.new):
        return False
    roles = {side[-1].role if old.korean else side[0].role for side in sides}
    return roles <= ({"in", "from", "by"} if old.korean else {""}) and not _overlap(change)


def _overlap(change: Difference) -> bool:
    """서울 and 서울시, or Dan and Daniel, may well be one value."""
    return any(a.key in b.key or b.key in a.key for a in change.old for b in change.new)


def _is_tier(old: Reading, change: Difference) -> bool:
    if not change.after or change.after[0].concept not in lexicon.TIERS:
        return False
    held = change.frame - lexicon.TIERS <= _HOLDING
    ranks = all(
        term.shape is Shape.NAME or term.concept in lexicon.TIER_NAMES for term in change.old + change.new
    )
    return held and (old.korean or ranks)


def _judge_complement(old: Reading, change: Difference) -> Verdict | None:
    subject = {term.concept for term in old.terms[: old.complement]}
    named = shape_of(change.old) is shape_of(change.new) is Shape.NAME
    whole = len(change.before) == old.complement and change.old[0].role == change.new[0].role
    if subject & _PLACES and not subject & lexicon.SELECTORS:
        return Verdict.CONFLICT if places.exclusive(change.old, change.new) else Verdict.MAYBE_CONFLICT
    if whole and _are_ranks(change) and not subject & lexicon.PEOPLE:
        return Verdict.CONFLICT
    if subject & _SINGLE:
        selected = bool(subject & lexicon.SELECTORS) and not change.old[0].role
        plain = selected or (not subject & lexicon.PEOPLE and (named or _is_korean_value(old, change)))
        sure = plain and whole and len(change.old) == len(change.new) and not _overlap(change)
        return Verdict.CONFLICT if sure else Verdict.MAYBE_CONFLICT
    if subject & lexicon.PEOPLE or change.frame & lexicon.MANY_VALUED:
        return None
    return Verdict.MAYBE_CONFLICT if named or old.korean else None


def _are_ranks(change: Difference) -> bool:
    values = change.old + change.new
    ranks = len(values) == 2 and all(term.concept in lexicon.TIER_NAMES for term in values)
    return ranks and not change.after and change.before[-1].concept in lexicon.TIERS


def _is_korean_value(old: Reading, change: Difference) -> bool:
    """주소는 … gives the address, while 주소가 … remarks on it."""
    broad = any(term.concept in lexicon.BROAD_PLACES for term in change.old + change.new)
    return old.korean and change.before[-1].role == "topic" and not broad
